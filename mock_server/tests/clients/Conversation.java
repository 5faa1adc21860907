import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Pattern;

/** A chat and a tool loop. With its defaults, HttpClient asks to upgrade each request to h2c. */
record Conversation(HttpClient client, String baseUrl, String key) {
    String call(String method, String path, String body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(baseUrl + "/api/v1" + path))
            .header("Authorization", "Bearer " + key)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }

    static String find(String pattern, String json) {
        return Pattern.compile(pattern).matcher(json).results().findFirst().orElseThrow().group(1);
    }

    public static void main(String[] arguments) throws Exception {
        var api = new Conversation(HttpClient.newHttpClient(), arguments[0], arguments[1]);
        var firstId = "\"id\":\"([^\"]+)";

        var chat = "/chats/" + find(firstId, api.call("POST", "/chats", "{'mindId': '" + arguments[2] + "'}"));
        api.call("POST", chat + "/messages", "{'content': 'My boat is a ketch.'}");
        System.out.println(api.call("POST", chat + "/messages", "{'content': 'What is my boat?'}"));
        api.call("DELETE", chat, "");

        var completion = "/minds/" + arguments[2] + "/completion";
        var body = """
            {'tools': [{'name': 'get_weather', 'description': 'The forecast', 'parameters': {'type': 'object'}}],
             'messages': [{'role': 'user', 'content': 'How is the weather?'}%s]}""";
        var calls = find("\"tool_calls\":(\\[.*\\])", api.call("POST", completion, body.formatted("")));
        var results = """
            , {'role': 'assistant', 'content': '', 'tool_calls': %s},
            {'role': 'tool', 'tool_call_id': '%s', 'content': 'sleet'}""".formatted(calls, find(firstId, calls));
        System.out.println(api.call("POST", completion, body.formatted(results)));
    }
}
