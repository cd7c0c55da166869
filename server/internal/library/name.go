package library

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"egolens/server/internal/library/fault"
	"egolens/shared/codebook"
	"egolens/shared/diary"
)

// MaxName is the most characters in the name of an account, activity, tag or model.
const MaxName = 200

// tidy makes equal what looks equal: spacing, and the ways to encode an accent.
func tidy(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// cleanName tidies a name, or says what is wrong with it. What is the sort of name.
func cleanName(what, name string) (string, error) {
	name = tidy(name)
	switch {
	case name == "":
		return "", fault.Invalid.Errorf("%s is empty; type one", what)
	case utf8.RuneCountInString(name) > MaxName:
		return "", fault.Invalid.Errorf("%s has more than %d characters; shorten it", what, MaxName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fault.Invalid.Errorf("%s, %q, holds characters that are not text; type it again", what, name)
	}
	return name, nil
}

// cleanActivity is cleanName for a name that may have levels.
func cleanActivity(name string) (string, error) {
	var levels []string
	for level := range strings.SplitSeq(name, diary.Levels) {
		if level = tidy(level); level != "" {
			levels = append(levels, level)
		}
	}
	if len(levels) > codebook.MaxLevels {
		return "", fault.Invalid.Errorf("an activity's name has more than %d levels; use fewer", codebook.MaxLevels)
	}
	return cleanName("an activity's name", strings.Join(levels, diary.Levels))
}
