"""What a correct server may answer. It looks only at requests and replies, so it holds for shrunk cases too."""
