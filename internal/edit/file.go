// Package edit changes a JSON or YAML template in place. Only the bytes of the
// change differ: comments, order, tags, indentation, line ends and encoding stay.
// Each edit is parsed again, and refused unless it had exactly the meant effect.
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

// Set gives the key at path a string, boolean or number, making the maps on the way.
func (f *File) Set(value any, path ...string) error {
	return f.change(path, func(any) any { return value }, func(l *layout) (splice, bool) { return l.set(path, value) })
}

// Add puts names into the list at path. A missing list is made, and a lone name becomes a list.
func (f *File) Add(names []string, path ...string) error {
	return f.change(path, func(old any) any {
		return append(asList(names), template.Each(old)...)
	}, func(l *layout) (splice, bool) { return l.add(path, names) })
}

// Remove takes a name out of the list at path, and the key too if nothing is left.
func (f *File) Remove(name string, path ...string) error {
	return f.change(path, func(old any) any {
		if rest := slices.DeleteFunc(slices.Clone(template.Each(old)), func(item any) bool { return item == name }); len(rest) > 0 {
			return rest
		}
		return nil
	}, func(l *layout) (splice, bool) { return l.remove(path, name) })
}

// A splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// change makes one splice, and keeps it only if the value at path became what want makes of the old one, and nothing else moved.
func (f *File) change(path []string, want func(old any) any, find func(*layout) (splice, bool)) error {
	before, err := newLayout(f.text, f.manifest)
	if err != nil {
		return err
	}
	s, ok := find(before)
	if !ok {
		return ErrUnsafe
	}
	edited := slices.Concat(f.text[:s.start], []byte(s.text), f.text[s.end:])
	was, err := meaning(f.text, f.manifest)
	if err != nil {
		return err
	}
	if is, err := meaning(edited, f.manifest); err != nil || !reflect.DeepEqual(is, replaced(was, path, want)) {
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
