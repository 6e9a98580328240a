package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// cdkApp is three stacks, two of which wait for the first, each with a queue and a function whose code is an asset.
const cdkApp = `
const cdk = require('aws-cdk-lib'), fs = require('fs');
const app = new cdk.App({ outdir: 'cdk.out' });
let first;
for (const name of ['First', 'Second', 'Third']) {
  const stack = new cdk.Stack(app, name);
  fs.mkdirSync(name);
  fs.writeFileSync(name + '/index.js', 'exports.handler = () => "' + name + '";');
  const queue = new cdk.aws_sqs.Queue(stack, 'Queue');
  first ??= queue;
  new cdk.aws_lambda.Function(stack, 'Worker', {
    runtime: cdk.aws_lambda.Runtime.NODEJS_22_X, handler: 'index.handler',
    code: cdk.aws_lambda.Code.fromAsset(name), environment: { QUEUE: first.queueUrl },
  });
}
app.synth();`

// deployers returns the arguments with which cairn and the CDK CLI deploy the same assembly, or none if CDK is not installed.
func (s *settings) deployers() (own, cdk []string, err error) {
	modules, err := filepath.Abs(s.nodeModules)
	program := filepath.Join(modules, ".bin", "cdk")
	if _, statErr := os.Stat(program); err != nil || statErr != nil {
		return nil, nil, err
	}
	out := filepath.Join(s.scratch, "cdk.out")
	if _, err := os.Stat(out); err != nil {
		synth := exec.Command("node", "-e", cdkApp)
		synth.Dir, synth.Env = s.scratch, append(os.Environ(), "NODE_PATH="+modules)
		if text, err := synth.CombinedOutput(); err != nil {
			return nil, nil, fmt.Errorf("%w: %s", err, text)
		}
	}
	return []string{s.cairn, "deploy", out, "--yes", "--offline"},
		[]string{program, "deploy", "--app", out, "--all", "--concurrency", "4", "--require-approval", "never", "--no-notices"}, nil
}

// deployJob runs each deployer in a sandbox so fast that the stacks' own work takes no time.
func (s *settings) deployJob() (job, error) {
	own, cdk, err := s.deployers()
	sandbox := []string{s.cairn, "sandbox", "--offline", "--speed", "20000", "--"}
	if own == nil {
		return job{}, err
	}
	return job{
		"deploy, 3 stacks with assets", command{name: "cairn", args: slices.Concat(sandbox, own), statuses: []int{0}},
		[]command{{name: "cdk deploy", args: slices.Concat(sandbox, cdk), statuses: []int{0}}},
	}, nil
}

// longWait counts each deployer's calls in the second minute of a wait for one resource.
func (s *settings) longWait() (string, error) {
	own, cdk, err := s.deployers()
	if own == nil {
		return "", err
	}
	counts, errs := make([]int, 2), make(chan error)
	for i, deployer := range [][]string{own, cdk} {
		go func() {
			log := &minuteCounter{from: time.Now().Add(time.Minute)}
			cmd := exec.Command(s.cairn, slices.Concat([]string{"sandbox", "--offline", "--speed", "600", "--log-calls", "--slow", "Queue*=21h", "--"}, deployer)...)
			cmd.Stderr = log
			if err := cmd.Start(); err != nil {
				errs <- err
				return
			}
			time.Sleep(2 * time.Minute)
			_ = cmd.Process.Signal(syscall.SIGTERM)
			_ = cmd.Wait()
			counts[i] = log.calls
			errs <- nil
		}()
	}
	err = errors.Join(<-errs, <-errs)
	return fmt.Sprintf("| deploy, calls a minute in a long wait | %d | cdk deploy %d |\n", counts[0], counts[1]), err
}

// A minuteCounter counts the sandbox's log lines in the minute after from.
type minuteCounter struct {
	from  time.Time
	calls int
}

func (c *minuteCounter) Write(text []byte) (int, error) {
	if since := time.Since(c.from); since >= 0 && since < time.Minute {
		for _, service := range []string{"cloudformation", "sts", "ssm", "s3", "ec2", "eks", "lambda", "logs"} {
			c.calls += bytes.Count(text, []byte(" "+service+":"))
		}
	}
	return len(text), nil
}
