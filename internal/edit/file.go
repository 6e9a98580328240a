// Package edit changes a JSON or YAML template in place. Only the bytes of the
// change differ: comments, order, tags, indentation, line ends and encoding stay.
// The result is parsed again, and refused unless the edits had exactly the meant effect.
package edit

import (
	"bytes"
	"errors"
	"reflect"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cairn-iac/cairn/internal/document"
	"github.com/cairn-iac/cairn/internal/template"
)

// ErrUnsafe is the error for an edit that would change more, or less, than was meant.
var ErrUnsafe = errors.New("the place is written in a way that cannot be edited safely, such as with a YAML anchor or merge")

// A File is a template's bytes, being edited.
type File struct {
	// text is UTF-8, or whatever 8-bit encoding the file has, without its byte order mark.
	text     []byte
	mark     []byte
	encoding encoding.Encoding
	// manifest, if set, names the Crossplane Stack whose templateBody is the template.
	manifest string
}

// Open starts editing a file's bytes. manifest is empty unless the template is embedded in a Stack of that name.
func Open(raw []byte, manifest string) (*File, error) {
	f := &File{text: raw, encoding: encoding.Nop, manifest: manifest}
	for mark, e := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": encoding.Nop,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if rest, ok := bytes.CutPrefix(raw, []byte(mark)); ok {
			f.text, f.mark, f.encoding = rest, []byte(mark), e
		}
	}
	var err error
	if f.text, err = f.encoding.NewDecoder().Bytes(f.text); err == nil && !bytes.Equal(f.Bytes(), raw) {
		err = errors.New("the file is not valid UTF-16")
	}
	return f, err
}

// Bytes is the file as it now stands, in its own encoding.
func (f *File) Bytes() []byte {
	encoded, _ := f.encoding.NewEncoder().Bytes(f.text)
	return slices.Concat(f.mark, encoded)
}

// An Edit is one change, to the value at a path.
type Edit struct {
	path []string
	// want makes the new value of the old, and find the splice that should have that effect.
	want func(old any) any
	find func(*layout) (splice, bool)
}

// Set gives the key at path a string, boolean or number, making the maps on the way.
func Set(value any, path ...string) Edit {
	return Edit{path, func(any) any { return value }, func(l *layout) (splice, bool) { return l.set(path, value) }}
}

// Add puts names into the list at path. A missing list is made, and a lone name becomes a list.
func Add(names []string, path ...string) Edit {
	return Edit{path, func(old any) any {
		return append(asList(names), template.Each(old)...)
	}, func(l *layout) (splice, bool) { return l.add(path, names) }}
}

// Remove takes a name out of the list at path, and the key too if nothing is left.
func Remove(name string, path ...string) Edit {
	return Edit{path, func(old any) any {
		if rest := slices.DeleteFunc(slices.Clone(template.Each(old)), func(item any) bool { return item == name }); len(rest) > 0 {
			return rest
		}
		return nil
	}, func(l *layout) (splice, bool) { return l.remove(path, name) }}
}

// A splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// Apply makes edits that are each to a different resource, at the cost of one.
// It keeps them only if every value became what was meant, and nothing else moved.
func (f *File) Apply(edits ...Edit) error {
	before, err := newLayout(f.text, f.manifest)
	if err != nil {
		return err
	}
	meant, err := meaning(f.text, f.manifest)
	if err != nil {
		return err
	}
	var splices []splice
	for _, e := range edits {
		s, ok := e.find(before)
		if !ok {
			return ErrUnsafe
		}
		splices, meant = append(splices, s), replaced(meant, e.path, e.want)
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return a.start - b.start })
	var edited []byte
	done := 0
	for _, s := range splices {
		if s.start < done {
			return ErrUnsafe
		}
		edited, done = append(append(edited, f.text[done:s.start]...), s.text...), s.end
	}
	edited = append(edited, f.text[done:]...)
	if is, err := meaning(edited, f.manifest); err != nil || !reflect.DeepEqual(is, meant) {
		return ErrUnsafe
	}
	f.text = edited
	return nil
}

func meaning(text []byte, manifest string) (any, error) {
	visible, err := readable(text, manifest)
	if err != nil {
		return nil, err
	}
	root, err := document.ParseOne(document.Source{Text: visible})
	return root.Value(), err
}

func replaced(value any, path []string, want func(old any) any) any {
	if len(path) == 0 {
		return want(value)
	}
	entries, _ := value.(map[string]any)
	if entries == nil {
		entries = map[string]any{}
	}
	if entries[path[0]] = replaced(entries[path[0]], path[1:], want); entries[path[0]] == nil {
		delete(entries, path[0])
	}
	return entries
}

func asList(names []string) []any {
	list := make([]any, len(names))
	for i, name := range names {
		list[i] = name
	}
	return list
}
