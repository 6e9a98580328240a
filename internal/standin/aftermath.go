package standin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/cairn-iac/cairn/internal/cluster"
	"github.com/cairn-iac/cairn/internal/kube"
	"github.com/cairn-iac/cairn/internal/kube/request"
)

// An Aftermath is harm that no operation reported.
type Aftermath struct {
	// Resource is the Operation.Key of the resource that is harmed, or whose work has leaked.
	Resource string
	Fault    *Fault
}

// Aftermath lists the load balancers that deleted clusters left, the roles that are
// locked out of the others, and the objects that are gone while their resources are not.
func (w *World) Aftermath() []Aftermath {
	all := slices.Clone(w.leaks)
	for _, e := range w.live() {
		for _, nodes := range slices.SortedFunc(maps.Keys(e.nodeRoles), func(a, b instance) int { return cmp.Compare(a.resource, b.resource) }) {
			if obstacle := e.Admits(e.nodeRoles[nodes]); obstacle != nil {
				all = append(all, Aftermath{nodes.resource, &Fault{Symptom: LockedOut, Err: errors.New(obstacle.Detail), Needs: e.things(obstacle.Needs)}})
			}
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(w.declared)) {
		d := w.declared[resource]
		gone := slices.DeleteFunc(slices.Clone(d.objects), func(key cluster.Key) bool { return d.eks.server.Get(key) != nil })
		if len(gone) > 0 {
			err := fmt.Errorf("%s is gone, though the template still declares it", gone[0])
			all = append(all, Aftermath{resource, &Fault{Symptom: Vanished, Err: err, Needs: d.eks.things(gone)}})
		} else if role := w.erased(d); role != "" {
			err := fmt.Errorf("the role %s, which it lists, is not in aws-auth", role)
			all = append(all, Aftermath{resource, &Fault{Symptom: LockedOut, Err: err, Needs: d.eks.things([]cluster.Key{awsAuthKey()})}})
		}
	}
	return all
}

// A declaration is the objects that a resource stands for.
type declaration struct {
	eks     *eksCluster
	objects []cluster.Key
	// mapped is what it put in aws-auth, if that is among them.
	mapped []entry
}

// erased returns a role that a resource put in aws-auth and a second owner took out, if there is one.
func (w *World) erased(d declaration) string {
	owners := 0
	for _, other := range w.declared {
		if other.eks == d.eks && slices.Contains(other.objects, awsAuthKey()) {
			owners++
		}
	}
	for _, listed := range d.mapped {
		if role := roleName(listed.RoleARN); owners > 1 && d.eks.mode != apiMode && d.eks.mapping(role) == nil && d.eks.entries[role] == nil {
			return role
		}
	}
	return ""
}

// declare records the objects of a manifest or a release that has just been applied.
func (op *Operation) declare(r request.Request, changes []kube.Change) {
	e := op.eks
	var objects []kube.Object
	switch r := r.(type) {
	case *request.Manifest:
		for _, content := range r.Objects {
			u := unstructured.Unstructured{Object: content}
			objects = append(objects, kube.Object{
				Group: u.GroupVersionKind().Group, Kind: u.GetKind(), Namespace: cmp.Or(u.GetNamespace(), request.DefaultNamespace), Name: u.GetName(),
			})
		}
	case *request.Chart:
		for _, change := range changes {
			objects = append(objects, change.Object)
		}
	}
	d := declaration{eks: e}
	for _, object := range objects {
		key := e.keyOf(object)
		// A custom kind may have no namespaces. A hook may be gone already, and is no part of its release.
		for _, key := range []cluster.Key{key, {Resource: key.Resource, Name: key.Name}} {
			if key.Name == "" {
				continue
			}
			if o := e.server.Get(key); o != nil && o.Annotations["helm.sh/hook"] == "" {
				d.objects = append(d.objects, key)
				break
			}
		}
	}
	if slices.Contains(d.objects, awsAuthKey()) {
		d.mapped = e.mappings()
	}
	op.world.declared[op.Key] = d
}

// movedFrom returns the release that a chart had before this update, if that is another one.
func (op *Operation) movedFrom() *request.Chart {
	if !op.updating() || op.Type != request.ChartType {
		return nil
	}
	// A request that does not parse is nil.
	before, _ := request.Parse(op.Type, concrete(op.OldProperties).(map[string]any))
	after, _ := request.Parse(op.Type, op.Properties)
	was, _ := before.(*request.Chart)
	now, _ := after.(*request.Chart)
	if was == nil || now == nil || was.Release == now.Release && was.Namespace == now.Namespace && was.ClusterName == now.ClusterName {
		return nil
	}
	return was
}

// abandonedRelease is the fault, if any, of an update that installed a second release. The old cluster may be on its way out.
func (op *Operation) abandonedRelease() *Fault {
	was := op.movedFrom()
	if was == nil || was.ClusterName != op.eks.name {
		return nil
	}
	for _, record := range op.eks.server.List(cluster.Key{Resource: "secrets", Namespace: was.Namespace}) {
		if releaseOf(record) == was.Namespace+"/"+was.Release {
			return &Fault{Symptom: Moved, Err: fmt.Errorf("release %s is still installed, and no resource stands for it", releaseOf(record))}
		}
	}
	return nil
}
