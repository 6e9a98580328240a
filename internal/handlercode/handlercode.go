// Package handlercode reads the inline code of a custom resource's handler,
// without running it, and finds the ways in which it leaves CloudFormation waiting.
package handlercode

import "time"

// Report is what a handler's source reveals.
type Report struct {
	// Understood is false when it is not known whether every path answers. Silences then holds only what is certain.
	Understood bool
	// Silences are the ways in which CloudFormation gets no response, in line order.
	Silences []Silence
	// SlowWork names work that Lambda's default timeout of 3 seconds may cut off, such as "calls AWS".
	SlowWork string
	// SlowFor is a lower bound on the run time, where the code states one by sleeping.
	SlowFor time.Duration
	// UnstableID describes the physical id, such as "a random value", when an Update answers with
	// a new one and the Delete that follows destroys something without regard to the id it is given.
	UnstableID string
}

// Silence is one way in which a request goes unanswered.
type Silence struct {
	// RequestTypes are those of "Create", "Update" and "Delete" for which it happens.
	RequestTypes []string
	// Certain means that every such request goes unanswered, not only when something raises or some branch is taken.
	Certain bool
	// Line is in the source, from 1.
	Line int
	// Why completes "The handler ...". It never quotes the code's string literals.
	Why string
}

// Analyze reads a handler's source. Runtime and handler are as Lambda names them: "python3.13", "index.handler".
// It returns an error if the runtime is not Python or Node.js or the code does not parse.
func Analyze(runtime, handler, source string) (Report, error) {
	return Report{}, nil
}
