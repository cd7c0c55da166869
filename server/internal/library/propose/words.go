package propose

import (
	"context"
	"slices"
	"sync"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/timeline"
)

// everydayTitle names the source of everyday proposals.
const everydayTitle = "everyday code book"

// everyday is the model of the everyday code book. It has no examples, so it is the same for every account.
var everyday = sync.OnceValues(func() (*model.Model, error) {
	ctx, codes := context.Background(), codebook.Everyday().Codes
	trainer, err := train.New(analysis.Recipe(store.Words))
	if err != nil {
		return nil, err
	}
	if trainer.Words, err = words.Describe(ctx, codes, nil); err != nil {
		return nil, err
	}
	for i, code := range codes {
		trainer.Words[i].Activity = analysis.NameOf(code)
	}
	return trainer.Train(ctx)
})

// byIndex proposes from the pictures in the index: an account's own activities
// and, for the time that those leave, everyday ones.
type byIndex struct {
	db            *store.DB
	row           store.Model
	own, everyday namer
	// filter, unless nil, checks the proposals of the activities that are known from examples
	// alone. Without words, those would lose to an everyday rival wherever the scene is new.
	filter *filter
}

// newByIndex returns the proposer for a model of words, whose file is nil if it has no activities.
func newByIndex(tx store.Tx, db *store.DB, row store.Model, own *model.Model) (_ Proposer, err error) {
	p := byIndex{db: db, row: row, own: namer{own, likeliest, row.Summary.Wordless}}
	if len(row.Summary.Wordless) > 0 {
		if p.filter, err = learntFilter(tx, row); err != nil {
			return nil, err
		}
	}
	if !row.Summary.Everyday {
		return p, nil
	}
	general, err := everyday()
	if err != nil {
		return nil, err
	}
	vocabulary, err := analysis.ReadVocabulary(tx, row.Owner)
	if err != nil {
		return nil, err
	}
	names := vocabulary.EverydayNames(row.Summary.Activities)
	p.everyday = namer{model: general, choose: func(top []timeline.Guess) timeline.Guess {
		guess := byCategory(top)
		guess.Label = names[guess.Label]
		return guess
	}}
	return p, nil
}

func (p byIndex) Propose(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	events, err := store.Read(ctx, p.db, func(tx store.Tx) ([]event, error) { return readEvents(tx, r) })
	if err != nil {
		return nil, err
	}
	general, err := p.everyday.name(events)
	if err != nil {
		return nil, err
	}
	own, err := p.own.name(events)
	if err == nil && p.filter != nil {
		own, err = store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.checked(tx, r, own) })
	}
	return diary.Flatten(append(signed(general, everydayTitle), signed(own, p.row.Title())...)), err
}

// checked drops the proposals of activities without words that do not resemble their examples.
func (p byIndex) checked(tx store.Tx, r store.Recording, proposals diary.Track[diary.Label]) (diary.Track[diary.Label], error) {
	var worded, wordless diary.Track[diary.Label]
	for _, proposal := range proposals {
		switch activity := proposal.Value.Activity; {
		case r.Kind == store.Video && slices.Contains(p.row.Summary.OnlyFilmed, activity):
			// The model of video has the same examples, and sees their motion too.
		case slices.Contains(p.row.Summary.Wordless, activity):
			wordless = append(wordless, proposal)
		default:
			worded = append(worded, proposal)
		}
	}
	kept, err := p.filter.keep(tx, r, wordless)
	return diary.Flatten(append(worded, kept...)), err
}
