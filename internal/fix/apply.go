package fix

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/edit"
	"github.com/cairn-iac/cairn/internal/finding"
)

// apply makes steps' edits to copies of an app's templates. Orders between top-level stacks are returned apart.
func apply(app *assembly.App, steps []Step, undeployed func(*assembly.Resource) bool) (edited map[string][]byte, stackOrder [][2]string, objection string) {
	// A template that several nested stacks share is edited once.
	type place struct {
		template any
		id       string
	}
	var changes []*change
	byPlace := map[place]*change{}
	for _, step := range steps {
		for _, repair := range step.Repairs {
			r := locate(app, repair.Resource)
			if r.Stack.CDK != nil && r.ConstructPath() == "" {
				return nil, nil, "the assembly does not say which construct made " + r.ID
			}
			if r.Stack.Template.Resource(r.ID) == nil {
				return nil, nil, fmt.Sprintf("%s:%d: %s is made by Fn::ForEach", r.Stack.Template.File, r.Node.Line, r.ID)
			}
			if repair.WaitFor != nil {
				to := locate(app, *repair.WaitFor)
				if why := impossible(r, to); why != "" {
					return nil, nil, why
				}
				if r.Stack != to.Stack {
					stackOrder = append(stackOrder, [2]string{r.Stack.Root().Name, to.Stack.Root().Name})
					continue
				}
			}
			at := place{r.Stack.Template, r.ID}
			if byPlace[at] == nil {
				byPlace[at] = &change{resource: r, deployed: undeployed == nil || !undeployed(r)}
				changes = append(changes, byPlace[at])
			}
			byPlace[at].repairs = append(byPlace[at].repairs, repair)
		}
	}
	edited = map[string][]byte{}
	for len(changes) > 0 {
		first := changes[0].resource.Stack.Template
		elsewhere := func(c *change) bool { return c.resource.Stack.Template != first }
		if err := write(slices.DeleteFunc(slices.Clone(changes), elsewhere), edited); err != nil {
			return nil, nil, err.Error()
		}
		changes = slices.DeleteFunc(changes, func(c *change) bool { return !elsewhere(c) })
	}
	return edited, stackOrder, ""
}

// A change is all the repairs of one resource.
type change struct {
	resource *assembly.Resource
	repairs  []finding.Repair
	deployed bool
}

// write makes the changes of one template. Each pass parses it, so one pass takes the next edit of every resource.
func write(changes []*change, edited map[string][]byte) (err error) {
	stack := changes[0].resource.Stack
	path, manifest := filepath.Clean(stack.Template.File), ""
	raw, ok := edited[path]
	if !ok {
		if raw, err = os.ReadFile(path); err != nil {
			return err
		}
	}
	if stack.Embedded {
		manifest = stack.Name
	}
	file, err := edit.Open(raw, manifest)
	if err != nil {
		return fmt.Errorf("%s: %w", stack.Template.File, err)
	}
	var passes [][]edit.Edit
	var ids []string
	for _, c := range changes {
		ids = append(ids, c.resource.ID)
		for i, e := range c.edits() {
			if i == len(passes) {
				passes = append(passes, nil)
			}
			passes[i] = append(passes[i], e)
		}
	}
	for _, pass := range passes {
		if err := file.Apply(pass...); err != nil {
			return fmt.Errorf("%s, at %s: %w", stack.Template.File, strings.Join(ids, " or "), err)
		}
	}
	edited[path] = file.Bytes()
	return nil
}

func (c *change) edits() (edits []edit.Edit) {
	under := func(keys ...string) []string { return append([]string{"Resources", c.resource.ID}, keys...) }
	var added, cut []string
	for _, repair := range c.repairs {
		switch {
		case repair.WaitFor != nil:
			added = append(added, repair.WaitFor.LogicalID)
		case repair.StopWaitingFor == nil:
			edits = append(edits, edit.Set(repair.Value, under("Properties", repair.Property)...))
		case !slices.Contains(cut, repair.StopWaitingFor.LogicalID):
			cut = append(cut, repair.StopWaitingFor.LogicalID)
			edits = append(edits, edit.Remove(repair.StopWaitingFor.LogicalID, under("DependsOn")...))
		}
	}
	if len(added) == 0 {
		return edits
	}
	slices.Sort(added)
	added = slices.Compact(added)
	if edits = append(edits, edit.Add(added, under("DependsOn")...)); !c.deployed {
		return edits
	}
	// CloudFormation ignores an update that changes only DependsOn.
	stamp := sha256.Sum256(fmt.Append(nil, c.resource.Node.Get("DependsOn").Value(), added))
	return append(edits, edit.Set(fmt.Sprintf("r%x", stamp[:3]), under("Metadata", "cairn", "order")...))
}
