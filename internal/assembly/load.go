package assembly

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/document"
	"github.com/cairn-iac/cairn/internal/template"
)

// Options are the inputs that a PATH does not hold.
type Options struct {
	// Parameters go to every top-level stack that declares them. The key "Stack:Name" goes to one.
	Parameters map[string]string
	// StackName names the stack of a lone template, in place of its file's name.
	StackName string
	// Account and Region apply to stacks that do not fix their own.
	Account, Region string
	// Stdin is read for the PATH "-".
	Stdin io.Reader
	// Edited holds text to read in place of files, by their clean paths, and StackOrder pairs of
	// top-level stacks whose first is to wait for its second. They let a repair be tried before it is made.
	Edited     map[string][]byte
	StackOrder [][2]string
	// Fetch, if set, gets a nested stack's template that is not on disk. It returns nil for one that it does not have.
	Fetch func(nested *Resource) (*template.Template, error)
}

// Load reads a cloud assembly, a folder that holds cdk.out, a folder of
// templates, one template, or a file of Crossplane Stack manifests.
func Load(path string, options Options) (*App, error) {
	l := newLoader(path, options)
	stacks, err := l.read(path)
	if err != nil {
		return nil, err
	}
	return l.build(stacks)
}

// FromStacks makes an App of top-level stacks that came from elsewhere, such as
// a live account. Each needs its Name and Template, and may have Text, Parameters, Tags, Account and Region.
func FromStacks(input string, stacks []*Stack, options Options) (*App, error) {
	return newLoader(input, options).build(stacks)
}

// A loader reads one PATH.
type loader struct {
	Options
	input   string
	assumed []string
	missing []string
	// files holds each template read so far, by its clean path.
	files map[string]*template.Template
	// siblings holds a folder's templates by file name, for TemplateURLs that name one.
	siblings map[string]*template.Template
}

func newLoader(input string, options Options) *loader {
	return &loader{Options: options, input: input, files: map[string]*template.Template{}}
}

func (l *loader) readFile(file string) ([]byte, error) {
	if text, ok := l.Edited[filepath.Clean(file)]; ok {
		return document.Read(file, bytes.NewReader(text))
	}
	return document.ReadFile(file)
}

func (l *loader) read(path string) ([]*Stack, error) {
	if path == "-" {
		text, err := document.Read("standard input", l.Stdin)
		if err != nil {
			return nil, err
		}
		return l.readLone("standard input", "stack", text)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, document.FileError(path, err)
	}
	if info.IsDir() {
		return l.readFolder(path)
	}
	text, err := l.readFile(path)
	if err != nil {
		return nil, err
	}
	return l.readLone(path, nameOf(path), text)
}

func (l *loader) readLone(file, name string, text []byte) ([]*Stack, error) {
	stacks, err := l.readStacks(file, cmp.Or(l.StackName, name), text)
	if err == nil && len(stacks) == 0 {
		if len(bytes.TrimSpace(text)) == 0 {
			return nil, document.Errorf(file, 0, "is empty")
		}
		return nil, document.Errorf(file, 0, "not a CloudFormation template: it has no Resources section")
	}
	return stacks, err
}

// readStacks returns none for a file that is neither a template nor Stack manifests.
func (l *loader) readStacks(file, name string, text []byte) ([]*Stack, error) {
	documents, err := document.Parse(document.Source{File: file, Text: text})
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(documents, template.Is) {
		return readManifests(file, text, documents)
	}
	if len(documents) > 1 {
		return nil, document.Errorf(file, documents[1].Line, "a template must be one YAML document, and another starts here")
	}
	t, err := template.New(file, documents[0])
	if err != nil {
		return nil, err
	}
	if len(t.Root.Get("Resources").Each()) == 0 {
		return nil, document.Errorf(file, 0, "the template has no resources, so the file may be truncated")
	}
	l.files[filepath.Clean(file)] = t
	return []*Stack{{Name: name, Template: t, Text: text}}, nil
}

// nameOf is the stack name that a template's file suggests.
func nameOf(file string) string {
	name := filepath.Base(file)
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".template")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (l *loader) readFolder(folder string) ([]*Stack, error) {
	for _, dir := range []string{filepath.Join(folder, "cdk.out"), folder} {
		if isAssembly(dir) {
			return l.readAssembly(dir)
		}
	}
	if exists(filepath.Join(folder, "cdk.json")) {
		return nil, document.Errorf(folder, 0, "is a CDK app with no cdk.out: run cdk synth first")
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, document.FileError(folder, err)
	}
	var stacks []*Stack
	l.siblings = map[string]*template.Template{}
	for _, entry := range entries {
		if entry.IsDir() || !slices.Contains([]string{".json", ".yaml", ".yml", ".template"}, strings.ToLower(filepath.Ext(entry.Name()))) {
			continue
		}
		found, err := l.readAmongOthers(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		for _, stack := range found {
			l.siblings[entry.Name()] = stack.Template
			stacks = append(stacks, stack)
		}
	}
	if len(stacks) == 0 {
		return nil, document.Errorf(folder, 0, "holds no cloud assembly, cdk.out or template")
	}
	return l.withoutNested(stacks)
}

// readAmongOthers reads a file that need not be a template. One that does not parse is a fault only if it looks like one.
func (l *loader) readAmongOthers(file string) ([]*Stack, error) {
	text, err := l.readFile(file)
	if err != nil {
		return nil, err
	}
	stacks, err := l.readStacks(file, nameOf(file), text)
	meant := strings.Contains(filepath.Base(file), ".template") ||
		slices.ContainsFunc([]string{"AWS::", "AWSTemplateFormatVersion", "Resources"}, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
	if err != nil && !meant {
		l.assumed = append(l.assumed, fmt.Sprintf("not a template, as it does not parse: %v", err))
		return nil, nil
	}
	return stacks, err
}

// withoutNested drops the templates of a folder that others nest.
func (l *loader) withoutNested(stacks []*Stack) ([]*Stack, error) {
	nested := map[*template.Template]bool{}
	for _, stack := range stacks {
		if !slices.ContainsFunc(stack.Template.Resources, func(r *template.Resource) bool { return isNested(r.Type) }) {
			continue
		}
		trial := *stack
		app, err := l.evaluate([]*Stack{&trial})
		if err != nil {
			return nil, err
		}
		for _, child := range app.AllStacks()[1:] {
			nested[child.Template] = true
		}
	}
	top := slices.DeleteFunc(slices.Clone(stacks), func(s *Stack) bool { return nested[s.Template] })
	switch {
	case len(top) == 0:
		return nil, document.Errorf(stacks[0].Template.File, 0, "the folder's templates all nest each other")
	case len(top) == 1 && l.StackName != "" && !top[0].Embedded:
		top[0].Name = l.StackName
	}
	return top, nil
}

// template reads a file once, however many stacks use it.
func (l *loader) template(file string) (*template.Template, []byte, error) {
	file = filepath.Clean(file)
	text, err := l.readFile(file)
	if err != nil || l.files[file] != nil {
		return l.files[file], text, err
	}
	t, err := template.Parse(file, text)
	if err != nil {
		return nil, nil, err
	}
	l.files[file] = t
	return t, text, nil
}
