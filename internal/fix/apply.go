package fix

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	for _, c := range changes {
		if err := c.write(edited); err != nil {
			return nil, nil, fmt.Sprintf("%s:%d: %v", c.resource.Stack.Template.File, c.resource.Node.Line, err)
		}
	}
	return edited, stackOrder, ""
}

// A change is all the repairs of one resource.
type change struct {
	resource *assembly.Resource
	repairs  []finding.Repair
	deployed bool
}

func (c *change) write(edited map[string][]byte) (err error) {
	stack := c.resource.Stack
	if stack.Template.Resource(c.resource.ID) == nil {
		return fmt.Errorf("%s is made by Fn::ForEach", c.resource.ID)
	}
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
		return err
	}
	if err := c.edit(file); err != nil {
		return err
	}
	edited[path] = file.Bytes()
	return nil
}

func (c *change) edit(file *edit.File) error {
	under := func(keys ...string) []string { return append([]string{"Resources", c.resource.ID}, keys...) }
	var added, cut []string
	for _, repair := range c.repairs {
		var err error
		switch {
		case repair.WaitFor != nil:
			added = append(added, repair.WaitFor.LogicalID)
		case repair.StopWaitingFor == nil:
			err = file.Set(repair.Value, under("Properties", repair.Property)...)
		case !slices.Contains(cut, repair.StopWaitingFor.LogicalID):
			cut = append(cut, repair.StopWaitingFor.LogicalID)
			err = file.Remove(repair.StopWaitingFor.LogicalID, under("DependsOn")...)
		}
		if err != nil {
			return err
		}
	}
	if len(added) == 0 {
		return nil
	}
	slices.Sort(added)
	if err := file.Add(slices.Compact(added), under("DependsOn")...); err != nil || !c.deployed {
		return err
	}
	// CloudFormation ignores an update that changes only DependsOn.
	stamp := sha256.Sum256(fmt.Append(nil, c.resource.Node.Get("DependsOn").Value(), added))
	return file.Set(fmt.Sprintf("r%x", stamp[:3]), under("Metadata", "cairn", "order")...)
}
