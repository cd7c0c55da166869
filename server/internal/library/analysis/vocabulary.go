package analysis

import (
	"slices"
	"strings"
	"sync"

	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
)

var builtinBooks = sync.OnceValue(codebook.Builtin)

// NameOf returns a code's name as an activity, with its levels joined.
func NameOf(code codebook.Code) string { return strings.Join(code.Levels(), diary.Levels) }

// Vocabulary says what an owner's activities mean.
type Vocabulary struct {
	described map[string][]string
	// builtin holds the built-in books' codes, by the lower case of each name that stands for one.
	builtin map[string]codebook.Code
	renamed func(activity string) string
}

// ReadVocabulary returns an owner's vocabulary.
func ReadVocabulary(tx store.Tx, owner int64) (Vocabulary, error) {
	described, err := store.Descriptions(tx, owner)
	if err != nil {
		return Vocabulary{}, err
	}
	renamed, err := store.Renamer(tx, owner)
	v := Vocabulary{described, map[string]codebook.Code{}, renamed}
	// A name stands for a code of the first book that has it in full, or renamed to it, or as its last level.
	for _, book := range builtinBooks() {
		for _, nameFor := range []func(codebook.Code) string{
			NameOf,
			func(code codebook.Code) string { return renamed(NameOf(code)) },
			func(code codebook.Code) string { return code.Name },
		} {
			for _, code := range book.Codes {
				if name := strings.ToLower(nameFor(code)); v.builtin[name].Name == "" {
					v.builtin[name] = code
				}
			}
		}
	}
	return v, err
}

// Builtin returns the built-in code that an activity's name stands for, if there is one.
func (v Vocabulary) Builtin(activity string) (codebook.Code, bool) {
	code, found := v.builtin[strings.ToLower(activity)]
	return code, found
}

// Code returns the words by which an activity is recognised: its name and the
// account's descriptions or, without any, those of the Builtin code.
func (v Vocabulary) Code(activity string) codebook.Code {
	if code, found := v.Builtin(activity); found && v.described[activity] == nil {
		return code
	}
	levels := strings.Split(activity, diary.Levels)
	last := len(levels) - 1
	return codebook.Code{Name: levels[last], Parents: levels[:last], Descriptions: v.described[activity]}
}

// EverydayNames returns what an account with these activities calls each everyday one,
// by its name in the code book. It is one of those that stands for it, or else what renames have made of it.
func (v Vocabulary) EverydayNames(own []string) map[string]string {
	names := map[string]string{}
	for _, code := range codebook.Everyday().Codes {
		names[NameOf(code)] = v.renamed(NameOf(code))
	}
	for _, activity := range own {
		if code, _ := v.Builtin(activity); names[NameOf(code)] != "" && !slices.Contains(own, names[NameOf(code)]) {
			names[NameOf(code)] = activity
		}
	}
	return names
}
