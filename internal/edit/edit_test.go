package edit_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cairn-iac/cairn/internal/edit"
)

func add(f *edit.File) error {
	return f.Apply(edit.Add([]string{"X", "No"}, "Resources", "A", "DependsOn"))
}
func remove(f *edit.File) error { return f.Apply(edit.Remove("B", "Resources", "A", "DependsOn")) }
func wait(f *edit.File) error   { return f.Apply(edit.Set(true, "Resources", "A", "Properties", "Wait")) }
func mark(f *edit.File) error {
	return f.Apply(edit.Set("r1", "Resources", "A", "Metadata", "cairn", "order"))
}

// In each case, «old|new» is the only difference.
var cases = []struct {
	change func(*edit.File) error
	text   string
}{
	{add, "Resources:\n    A:  # é\n        Type: !Odd T\n«|        DependsOn:\n            - X\n            - \"No\"\n»        # about these\n        Properties: {}\n"},
	{add, "Resources:\n  A:\n    DependsOn:\n«|    - X\n    - \"No\"\n»    # why B\n    - B\n"},
	{add, "Resources:\n  A:\n    DependsOn: «'B'|[X, \"No\", 'B']» # why\n"},
	{add, "Resources: {é: 1, A: {DependsOn: [«|X, \"No\", »B]}}"},
	{add, "Resources: {A: {DependsOn: [«|X, \"No\"»]}}"},
	{add, "{\n\t\"Resources\": {\n\t\t\"A\": {\n\t\t\t\"Type\": \"\\ud83d\\ude00\",\n«|\t\t\t\"DependsOn\": [\"X\", \"No\"],\n»\t\t\t\"Properties\": {}\n\t\t}\n\t}\n}\n"},
	{add, "{\"Resources\": {\"A\": {\"DependsOn\": [\n«|  \"X\",\n  \"No\",\n»  \"B\"\n]}}}"},
	{remove, "Resources:\n  A:\n«    DependsOn: B # why\n|»    Type: T\n"},
	{remove, "Resources:\n  A:\n    Type: T\n«    DependsOn:\n      - B|»"},
	{remove, "Resources:\n  A:\n    DependsOn:\n«      - B\n|»      - C\n"},
	{remove, "{\"Resources\": {\"A\": {\"DependsOn\": [\n  \"C\"«,\n  \"B\"|»\n]}}}"},
	{remove, "{\"Resources\": {\"A\": {«\"DependsOn\": [\"B\"], |»\"Type\": \"T\"}}}"},
	{wait, "Resources:\n  A:\n    Properties:\n      Wait: «\"\"|true» # off\n"},
	{wait, "{\"Resources\": {\"A\": {\"Properties\": {«|\"Wait\": true»}}}}"},
	{mark, "Resources:\n  A:\n«|    Metadata:\n      cairn:\n        order: r1\n»    Type: T\n"},
	{mark, "Resources:\n  A:\n    Metadata: {«|cairn: {order: r1}, »own: 1}\n"},
}

func sides(text string) (before, after string) {
	head, rest, _ := strings.Cut(text, "«")
	change, tail, _ := strings.Cut(rest, "»")
	was, is, _ := strings.Cut(change, "|")
	return head + was + tail, head + is + tail
}

func TestOnlyTheChangeDiffers(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"as is":   func(s string) string { return s },
		"CRLF":    strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":     func(s string) string { return "\uFEFF" + s },
		"Latin-1": strings.NewReplacer("é", "\xe9").Replace,
		"UTF-16": func(s string) string {
			out, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return out
		},
	} {
		for _, c := range cases {
			before, want := sides(c.text)
			f, err := edit.Open([]byte(save(before)), "")
			if err == nil {
				err = c.change(f)
			}
			if got := string(f.Bytes()); err != nil || got != save(want) {
				t.Errorf("%s: %v\ngot  %q\nwant %q", name, err, got, save(want))
			}
		}
	}
}

func TestInsideAManifest(t *testing.T) {
	const stack = "spec:\n  forProvider:\n    name: %s\n    templateBody: |\n      Resources:\n\n        A:\n          Properties:\n%s            Chart: c\n    region: r\n"
	body := func(name, extra string) string {
		return strings.Replace(strings.Replace(stack, "%s", name, 1), "%s", extra, 1)
	}
	f, _ := edit.Open([]byte(body("one", "")+"---\n"+body("two", "")), "two")
	if err, want := wait(f), body("one", "")+"---\n"+body("two", "            Wait: true\n"); err != nil || string(f.Bytes()) != want {
		t.Fatalf("%v\n%s", err, f.Bytes())
	}
}

func TestSharedPartsAreRefused(t *testing.T) {
	for _, text := range []string{
		"Resources:\n  A: &a\n    Type: T\n  B: *a\n",
		"Resources:\n  B: &a\n    Type: T\n  A: *a\n",
		"Resources:\n  B: &a\n    DependsOn: C\n  A:\n    <<: *a\n",
	} {
		f, _ := edit.Open([]byte(text), "")
		if err := add(f); !errors.Is(err, edit.ErrUnsafe) || string(f.Bytes()) != text {
			t.Errorf("%q: got %v, %q", text, err, f.Bytes())
		}
	}
}

func TestEditsOfSeveralResourcesGoTogether(t *testing.T) {
	f, _ := edit.Open([]byte("Resources:\n  A:\n    Type: T\n    DependsOn: C\n  B:\n    Type: T\n"), "")
	err := f.Apply(edit.Add([]string{"A"}, "Resources", "B", "DependsOn"), edit.Remove("C", "Resources", "A", "DependsOn"))
	if want := "Resources:\n  A:\n    Type: T\n  B:\n    DependsOn:\n      - A\n    Type: T\n"; err != nil || string(f.Bytes()) != want {
		t.Fatalf("%v\n%s", err, f.Bytes())
	}
}
