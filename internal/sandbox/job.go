package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/cairn-iac/cairn/internal/catalog"
	"github.com/cairn-iac/cairn/internal/engine"
	"github.com/cairn-iac/cairn/internal/standin"
	"github.com/cairn-iac/cairn/internal/template"
)

// A job is a step under way. It has its effect when it starts, and is reported once its time has passed.
type job struct {
	step      *engine.Step
	fault     ResourceFault
	requestID string
	started   time.Time
	op        *standin.Operation
	announced bool
	// ends is when the answer comes, unless the operation still waits.
	ends time.Time
	// deadline is when CloudFormation stops waiting for a custom resource.
	deadline time.Time
}

func (s *Sandbox) newJob(step *engine.Step, now time.Time) *job {
	j := &job{step: step, fault: s.faults.hit(step.Request), requestID: uuid(step.GeneratedName, now), started: now}
	usual, remove := catalog.Duration(step.Type)
	if step.Action == engine.Delete {
		usual = remove
	}
	if j.fault.Logs == Retried {
		usual = 2 * time.Minute
	}
	j.ends = now.Add(cmp.Or(j.fault.Takes, usual))
	if template.IsCustom(step.Type) {
		seconds, err := strconv.Atoi(template.TextAt(step.Properties, "ServiceTimeout"))
		if err != nil || seconds < 1 || seconds > 3600 {
			seconds = 3600
		}
		j.deadline = now.Add(time.Duration(seconds) * time.Second)
	}
	return j
}

// acts reports whether the step is to have its effect.
func (j *job) acts() bool { return !j.fault.Hang && j.fault.Fail == "" }

func (j *job) waits() bool { return j.op != nil && !j.op.Done() }

func (j *job) giveUp() {
	if j.waits() {
		j.op.GiveUp()
	}
}

// patience is when an operation that waits gives up.
func (j *job) patience() time.Time { return earliest(j.started.Add(j.op.Patience()), j.deadline) }

// poll lets a waiting operation go on or give up, and reports whether it did. broken is an error of this machine's.
func (j *job) poll(now time.Time, broken error) bool {
	switch {
	case !j.waits():
		return false
	case broken != nil:
		j.giveUp()
		j.fault.Fail = "cairn sandbox: " + broken.Error()
	case j.op.Poll():
	case now.Before(j.patience()):
		return false
	default:
		j.fault.Hang = !j.deadline.IsZero() && j.started.Add(j.op.Patience()).After(j.patience())
		j.giveUp()
	}
	if now.After(j.ends) {
		j.ends = now
	}
	return true
}

// due is when the job next needs a turn, or zero for never.
func (j *job) due() time.Time {
	switch {
	case j.fault.Hang:
		return j.deadline
	case j.waits():
		return j.patience()
	}
	return earliest(j.ends, j.deadline)
}

// announce gives the physical id of a create that has begun. A custom resource's comes only with its answer.
func (s *Sandbox) announce(j *job) {
	j.announced = true
	if j.op != nil && j.op.Err == nil && !template.IsCustom(j.step.Type) {
		s.engine.Initiated(j.step, j.op.PhysicalID)
	}
}

func (s *Sandbox) conclude(j *job) {
	result, err := j.outcome()
	if s.engine.Finish(j.step, result, err) && err == nil {
		s.apply(j.step.Request, result)
	}
}

func (j *job) outcome() (result engine.Result, err error) {
	switch {
	case j.fault.Hang || j.due().Before(j.ends):
		//nolint:revive // The words are AWS's.
		return result, fmt.Errorf("CloudFormation did not receive a response from your Custom Resource. Please check your logs for requestId [%s]. "+
			"If you are using the Python cfn-response module, you may need to update your Lambda function code so that CloudFormation can attach the updated version.", j.requestID)
	case j.fault.Fail != "":
		err = errors.New(j.fault.Fail)
	default:
		result, err = j.op.Result(), j.op.Err
	}
	if err != nil && template.IsCustom(j.step.Type) {
		err = errors.New("Received response status [FAILED] from custom resource. Message returned: " + err.Error() + " (RequestId: " + j.requestID + ")")
	}
	return result, err
}
