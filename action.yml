name: Minds conformance gate
description: Checks an implementation of the Minds Chat API against its documented behaviour (unofficial).

inputs:
  base-url:
    description: The API's base URL. Goes with mind-id and api-key.
    default: ""
  mind-id:
    description: A trained Mind that the key owns.
    default: ""
  api-key:
    description: The owner's key. Pass it from a secret.
    default: ""
  target:
    description: A target file, in place of base-url and mind-id. Pass the keys that it names in `env`.
    default: ""
  out:
    description: The folder for the reports.
    default: minds-report
  args:
    description: More options for `minds-conformance run`, quoted as in a shell.
    default: ""

outputs:
  verdict:
    description: conformant, partial, nonconformant or inconclusive; empty after a usage error.
    value: ${{ steps.gate.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Install minds-conformance
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/minds-conformance"
        "$RUNNER_TEMP/minds-conformance/bin/pip" install --quiet \
          --constraint "$GITHUB_ACTION_PATH/constraints.txt" "${GITHUB_ACTION_PATH}[fuzz]"

    # Inputs reach the script as variables, never as part of its text.
    - name: Run the gate
      id: gate
      shell: bash
      env:
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_MIND_ID: ${{ inputs.mind-id }}
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        bin="$RUNNER_TEMP/minds-conformance/bin"
        export MINDS_API_KEY="${INPUT_API_KEY:-${MINDS_API_KEY:-}}"
        where=("--base-url=$INPUT_BASE_URL" "--mind-id=$INPUT_MIND_ID")
        if [ -n "$INPUT_TARGET" ]; then where=("--target=$INPUT_TARGET"); fi
        # With exec, the signal of a cancelled job reaches the gate. The gate itself writes the output `verdict`.
        exec "$bin/python" -P -c 'import os, shlex, sys; os.execv(sys.argv[1], sys.argv[1:] + shlex.split(os.environ["INPUT_ARGS"]))' \
          "$bin/minds-conformance" run "${where[@]}" "--out=$INPUT_OUT"
