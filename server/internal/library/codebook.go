package library

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
)

// MaxDescription is the most characters in a description.
const MaxDescription = 900

// Description says in words what an activity looks like.
type Description struct {
	Activity string `json:"activity"`
	// Lines each say it in another way.
	Lines []string `json:"lines"`
}

// Descriptions returns the descriptions of one's activities, by their names. An
// activity that one has not described has those of the built-in one of its name.
func (u User) Descriptions(ctx context.Context) (map[string][]string, error) {
	return view(ctx, u, takePart, func(tx store.Tx, s standing) (map[string][]string, error) {
		names, err := u.activities(tx, 0)
		if err != nil {
			return nil, err
		}
		vocabulary, err := analysis.ReadVocabulary(tx, s.Book())
		descriptions := map[string][]string{}
		for _, name := range names {
			if lines := vocabulary.Code(name).Descriptions; len(lines) > 0 {
				descriptions[name] = lines
			}
		}
		return descriptions, err
	})
}

// Describe replaces the descriptions of one of one's activities.
func (u User) Describe(ctx context.Context, d Description) error {
	return u.change(ctx, changeCodeBook, func(tx store.Tx, s standing) error {
		names, err := u.activities(tx, 0)
		if err != nil || !slices.Contains(names, d.Activity) {
			return cmp.Or(err, store.ErrNoRow)
		}
		return describeActivities(tx, s.Book(), d)
	})
}

// AdoptCodeBook adds a book's activities to one's own, with their descriptions.
// They replace the everyday ones, which are no longer proposed.
func (u User) AdoptCodeBook(ctx context.Context, codes []codebook.Code) error {
	var (
		names     []string
		described []Description
	)
	for _, code := range codes {
		name, err := cleanActivity(analysis.NameOf(code))
		if err != nil {
			return err
		}
		if names = append(names, name); len(code.Descriptions) > 0 {
			described = append(described, Description{name, code.Descriptions})
		}
	}
	return u.change(ctx, changeCodeBook, func(tx store.Tx, s standing) error {
		return cmp.Or(addActivities(tx, s.Book(), names), describeActivities(tx, s.Book(), described...), store.SetEveryday(tx, s.Book(), false))
	})
}

func describeActivities(tx store.Tx, owner int64, descriptions ...Description) error {
	vocabulary, err := analysis.ReadVocabulary(tx, owner)
	if err != nil {
		return err
	}
	for _, d := range descriptions {
		lines, err := d.cleanLines()
		if err != nil {
			return err
		}
		// The built-in descriptions need no text tower, so long as they are not stored as one's own.
		if builtin, _ := vocabulary.Builtin(d.Activity); slices.Equal(lines, builtin.Descriptions) {
			lines = nil
		}
		if err := store.Describe(tx, owner, d.Activity, lines); err != nil {
			return err
		}
	}
	return nil
}

// cleanLines tidies the lines, and drops the empty ones.
func (d Description) cleanLines() (lines []string, err error) {
	for _, line := range d.Lines {
		switch line = tidy(line); {
		case line == "":
		case !utf8.ValidString(line):
			return nil, fault.Invalid.Errorf("a description of %q holds characters that are not text; type it again", d.Activity)
		case utf8.RuneCountInString(line) > MaxDescription:
			return nil, fault.Invalid.Errorf("a description of %q has more than %d characters; shorten it, or split it into lines", d.Activity, MaxDescription)
		case len(lines) == codebook.MaxDescriptions:
			return nil, fault.Invalid.Errorf("%q has more than %d descriptions; keep the most different ones", d.Activity, codebook.MaxDescriptions)
		default:
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// Everyday lists the everyday activities that may be proposed on an owner's days, but for those that
// have become the owner's own under another name. It is empty while they are turned off.
func (u User) Everyday(ctx context.Context, owner int64) ([]string, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]string, error) {
		names := []string{}
		account, _, sees, err := u.codeBookOf(tx, owner)
		if err != nil || !sees {
			return names, err
		}
		if wanted, err := store.ProposesEveryday(tx, account); err != nil || !wanted {
			return names, err
		}
		own, err := store.Activities(tx, account)
		if err != nil {
			return nil, err
		}
		vocabulary, err := analysis.ReadVocabulary(tx, account)
		if err != nil {
			return nil, err
		}
		called := vocabulary.EverydayNames(own)
		for _, code := range codebook.Everyday().Codes {
			usual := analysis.NameOf(code)
			if name := called[usual]; !slices.Contains(names, name) && (name == usual || !slices.Contains(own, name)) {
				names = append(names, name)
			}
		}
		return names, nil
	})
}

// SetEveryday turns the proposals of everyday activities on or off, for one's own days.
func (u User) SetEveryday(ctx context.Context, wanted bool) error {
	return u.change(ctx, changeCodeBook, func(tx store.Tx, s standing) error {
		if s.role != self && wanted {
			return fault.Invalid.Errorf("a study proposes only from its code book; add the built-in book Everyday life to that")
		}
		return store.SetEveryday(tx, s.Book(), wanted)
	})
}
