name: cairn
description: Find lifecycle faults in CloudFormation and CDK stacks, and annotate the source.
inputs:
  path:
    description: A cloud assembly, a folder of templates or one template.
    default: .
  command:
    description: check or rehearse.
    default: check
  fail-on:
    description: The least severity that fails the step. One of error, warning, note and never.
    default: warning
  previous:
    description: The version that is deployed, to judge the update from it.
  baseline:
    description: A file of findings to hide.
runs:
  using: composite
  steps:
    - id: key
      shell: bash
      run: echo "hash=$(cd "$GITHUB_ACTION_PATH" && find cmd docs internal go.mod go.sum -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cairn-bin
        key: cairn-${{ runner.os }}-${{ runner.arch }}-${{ steps.key.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/cairn-bin/" ./cmd/cairn
    # Inputs reach the shell as variables, so that they stay text.
    - shell: bash
      env:
        TARGET: ${{ inputs.path }}
        COMMAND: ${{ inputs.command }}
        FAIL_ON: ${{ inputs.fail-on }}
        PREVIOUS: ${{ inputs.previous }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        case $COMMAND in check | rehearse) ;; *) echo "command must be check or rehearse" >&2 && exit 2 ;; esac
        "$RUNNER_TEMP/cairn-bin/cairn" "$COMMAND" --format github --fail-on "$FAIL_ON" --previous "$PREVIOUS" --baseline "$BASELINE" -- "$TARGET"
