package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeSpan    = regexp.MustCompile("(?s)```.*?```|`[^`\n]+`")
	commandLine = regexp.MustCompile("(?m)(?:^|[` ]|bin/)egolens ([a-z]+)([^`\n#]*)")
	loneFlag    = regexp.MustCompile("^`(--[a-z][a-z0-9-]*)")
	flagWord    = regexp.MustCompile(`--[a-z][a-z0-9-]*`)
	makeLine    = regexp.MustCompile("(?m)(?:^|`|&& )make ([a-z-]+)")
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, "../README.md", "../CHANGELOG.md", "../bench/README.md") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = strings.ReplaceAll(string(text), "\\\n", " ")
	}
	return pages
}

// flagsOf lists the flags of a command and of those beneath it.
func flagsOf(node *kong.Node) []string {
	flags := []string{"--help"}
	for _, flag := range node.Flags {
		flags = append(flags, "--"+flag.Name)
		if flag.Tag.Negatable != "" {
			flags = append(flags, "--no-"+flag.Name)
		}
	}
	for _, child := range node.Children {
		flags = append(flags, flagsOf(child)...)
	}
	return flags
}

func TestTheManualNamesOnlyWhatExists(t *testing.T) {
	root := newParser(console{io.Discard, io.Discard}).Model.Node
	makefile, err := os.ReadFile("../Makefile")
	require.NoError(t, err)
	targets := regexp.MustCompile(`(?m)^[a-z-]+:`).FindAllString(string(makefile), -1)

	for path, text := range manual(t) {
		for _, code := range codeSpan.FindAllString(text, -1) {
			for _, line := range commandLine.FindAllStringSubmatch(code, -1) {
				i := slices.IndexFunc(root.Children, func(command *kong.Node) bool { return command.Name == line[1] })
				if assert.NotEqual(t, -1, i, "%s: no command in %q", path, line[0]) {
					assert.Subset(t, flagsOf(root.Children[i]), flagWord.FindAllString(line[2], -1), "%s: %s", path, line[0])
				}
			}
			if flag := loneFlag.FindStringSubmatch(code); flag != nil {
				assert.True(t, slices.Contains(flagsOf(root), flag[1]), "%s: no command has %s", path, flag[1])
			}
			for _, line := range makeLine.FindAllStringSubmatch(code, -1) {
				assert.Contains(t, targets, line[1]+":", path)
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		for _, target := range link.FindAllStringSubmatch(text, -1) {
			file := filepath.Join(filepath.Dir(path), cmp.Or(target[1], filepath.Base(path)))
			assert.FileExists(t, file, path)
			anchors := []string{""}
			for _, title := range heading.FindAllStringSubmatch(pages[file], -1) {
				anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, target[2], "%s: %s", path, target[0])
		}
	}
}

func TestTheManualNamesEveryCommand(t *testing.T) {
	named := map[string]bool{}
	for _, text := range manual(t) {
		for _, line := range commandLine.FindAllStringSubmatch(text, -1) {
			named[line[1]] = true
		}
	}
	for _, command := range newParser(console{io.Discard, io.Discard}).Model.Children {
		assert.True(t, named[command.Name], "the manual leaves out %s", command.Name)
	}
}
