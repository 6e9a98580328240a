package handlercode

import (
	"fmt"
	"strings"
	"time"
)

// A program is a handler's code with the settings that it runs under.
type program struct {
	module *node
	python bool
	// version is Python's minor version, or Node's major one.
	version int
	entry   string
}

// A run follows one path through a program.
type run struct {
	*explorer
	script   []bool
	position int
	facts    map[uint64]fact
	visits   map[*node]uint64

	event     *value
	frames    []frame
	depth     int
	loops     []*node // those that it is inside
	exhausted []*node // those that it left without a break
	executors int     // how many promise constructors it is inside
	jump      *jump
	handling  *jump // the error of the current except clause

	// unsure is set once the path may be impossible, or code that is not followed may have responded.
	unsure bool
	// supposed is set if it entered an except clause without a known cause.
	supposed bool
	recursed bool
	// faults counts the calls that it made fail. While failing, it has caught one blindly and done no work since.
	faults   int
	failing  bool
	caughtAt int
	// lastFault explains the last of them, in case it rejects a promise that nothing looks at.
	lastFault *gap
	// badImport explains the last import that failed, even if that was caught.
	badImport *gap

	response *response
	// carrier is the promise that must be waited for if the response is to get out.
	carrier *value
	// exit is the line at which the entry point returned. gap is set if the run left the request unanswered.
	exit int
	gap  *gap

	work  work
	slept time.Duration
	// destroys is set if it removed something without regard to the physical id, which it is taken to regard once guarded.
	destroys, guarded bool
}

type frame struct {
	call  *node
	scope *scope
	// answers is a digest of what the call has decided about retested values.
	answers uint64
}

// A jump is a transfer of control that is under way. While there is one, evaluation has no effect.
type jump struct {
	op    op // opReturn, opRaise, opBreak, opContinue, or opHole to abandon the run
	line  int
	value *value
	// why explains an error that nothing catches.
	why string
}

type response struct {
	line       int
	failed     bool
	physicalID *value
}

// A gap is the reason why one run sent nothing.
type gap struct {
	line int
	why  string
}

func (r *run) scope() *scope { return r.frames[len(r.frames)-1].scope }

// invoke loads the module and calls its entry point, as Lambda does.
func (r *run) invoke() {
	module := r.program.module
	globals := &scope{names: map[string]*value{}}
	r.frames = []frame{{call: module, scope: globals}}
	exports := &value{kind: kindObject, fields: globals.names}
	holder := &value{kind: kindObject, open: true}
	if !r.program.python {
		exports = &value{kind: kindObject}
		globals.names["exports"], globals.names["module"] = exports, holder
	}
	holder.set("exports", exports)
	r.event = newEvent(r.requestType)
	if r.eval(module); r.jump != nil {
		r.finish(nil, nil)
		return
	}
	r.work, r.slept = noWork, 0 // Loading has a time limit of its own.

	handler := holder.fields["exports"]
	for name := range strings.SplitSeq(r.program.entry, ".") {
		if handler.kind == kindObject && !handler.open && handler.fields[name] == nil {
			r.gap = &gap{1, "does not define the function that its Handler property names"}
			return
		}
		handler = r.member(module, handler, textValue(name))
	}
	if handler.kind != kindFunction {
		r.unsure = true
		return
	}
	args := []*value{r.event, newContext(), library("callback")}
	if r.program.python {
		args = args[:2]
	}
	r.finish(handler.function, r.apply(module, handler, arguments{list: args}))
}

// finish works out why the request went unanswered, if it did.
func (r *run) finish(handler *node, result *value) {
	promised := result != nil && result.kind == kindPromise
	if promised && r.jump == nil {
		r.jump = result.failure
		r.unsure = r.unsure || result.result == nil && result.failure == nil
	}
	switch {
	case r.jump != nil && r.jump.op != opRaise:
	case r.response != nil && promised && r.carrier != nil && r.carrier != result:
		r.gap = &gap{r.response.line, fmt.Sprintf("is asynchronous and returns before the response begun at line %d has been sent", r.response.line)}
		r.response = nil
	case r.response != nil:
	case r.badImport != nil:
		r.gap = r.badImport
	case r.jump != nil:
		r.gap = &gap{r.jump.line, r.jump.why}
	case r.faults > 0 && r.caughtAt > 0:
		r.gap = &gap{r.caughtAt, fmt.Sprintf("catches an error at line %d and then sends no response", r.caughtAt)}
	case r.faults > 0:
		r.gap = r.lastFault
	case r.exit > 0:
		r.gap = &gap{r.exit, fmt.Sprintf("returns at line %d without sending a response", r.exit)}
	default:
		r.gap = &gap{handler.line, "reaches its end without sending a response"}
	}
}

func newEvent(requestType string) *value {
	event := &value{kind: kindObject, id: hash("event")}
	add := func(from origin, keys ...string) {
		for _, key := range keys {
			event.set(key, &value{id: hash("event." + key), from: from, present: true})
		}
	}
	add(fromResponseURL, "ResponseURL")
	add(fromRequestID, "RequestId")
	add(0, "StackId", "LogicalResourceId", "ResourceType", "ResourceProperties", "ServiceToken")
	if requestType != "Create" {
		add(fromPhysicalID, "PhysicalResourceId")
	}
	if requestType == "Update" {
		add(0, "OldResourceProperties")
	}
	kind := textValue(requestType)
	kind.from = fromRequestType
	event.set("RequestType", kind)
	return event
}

func newContext() *value {
	context := library("context")
	context.present = true
	stream, request := &value{from: fromLogStream, present: true}, &value{from: fromRequestID, present: true}
	context.fields = map[string]*value{
		"log_stream_name": stream, "logStreamName": stream,
		"aws_request_id": request, "awsRequestId": request,
	}
	return context
}

// respond records a response. CloudFormation acts on the first.
func (r *run) respond(at *node, status, physicalID *value) *value {
	sent := resolved(nullValue())
	if r.response == nil {
		r.response = &response{line: at.line}
		r.response.describe(status, physicalID)
		r.carrier = sent
		for _, loop := range r.loops {
			r.answering[loop] = true
		}
	} else if r.carrier != nil {
		r.carrier = sent
	}
	if r.program.python {
		r.carrier = nil
		return r.fresh(at, 0)
	}
	return sent
}

func (s *response) describe(status, physicalID *value) {
	s.failed, s.physicalID = status != nil && status.is("FAILED"), physicalID
}
