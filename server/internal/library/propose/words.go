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
	// filter, unless nil, compares proposals with their examples. See isChecked and overEveryday.
	filter *filter
}

// isChecked reports whether an activity's proposals must resemble its examples. One without words
// would otherwise lose to an everyday rival wherever the scene is new. A well taught one would take
// all that its words loosely fit, as "cut" does the rest of a kitchen, unless they fit plainly.
func isChecked(s store.Summary, activity string) bool {
	return slices.Contains(s.Wordless, activity) || slices.Contains(s.WellTaught, activity)
}

// plainly is the view under which a model of words accepts only what they plainly fit. EGTEA chose it.
var plainly = model.View{Sensitivity: -0.25}

// newByIndex returns the proposer for a model of words, whose file is nil if it has no activities.
func newByIndex(tx store.Tx, db *store.DB, row store.Model, own *model.Model) (_ Proposer, err error) {
	p := byIndex{db: db, row: row, own: namer{model: own, choose: likeliest, alwaysFit: row.Summary.Wordless}}
	if own != nil {
		p.own.view = own.View
	}
	if len(row.Summary.Wordless)+len(row.Summary.WellTaught) > 0 || row.Summary.Everyday && row.Summary.Examples > 0 {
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
	if err == nil && len(p.row.Summary.WellTaught) > 0 {
		var plain diary.Track[diary.Label]
		plain, err = namer{model: p.own.model, view: plainly, choose: likeliest}.name(events)
		plain = slices.DeleteFunc(plain, func(piece diary.Piece[diary.Label]) bool {
			return !slices.Contains(p.row.Summary.WellTaught, piece.Value.Activity)
		})
		own = diary.Flatten(append(plain, own...))
	}
	if err != nil {
		return nil, err
	}
	return store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) {
		return p.overEveryday(tx, r, signed(own, p.row.Title()), signed(general, everydayTitle))
	})
}

// overEveryday lays the account's own proposals over the everyday ones. An activity that has
// labels replaces another only in footage that resembles them. Otherwise a first correction
// with a loose name, such as "my break", would take most of the day.
func (p byIndex) overEveryday(tx store.Tx, r store.Recording, own, general diary.Track[diary.Label]) (diary.Track[diary.Label], error) {
	if p.filter == nil || len(general) == 0 {
		return diary.Flatten(append(general, own...)), nil
	}
	var contested, rivals diary.Track[diary.Label]
	for _, proposal := range own {
		for _, rival := range general.Within(proposal.Span) {
			if activity := proposal.Value.Activity; rival.Value.Activity != activity && p.filter.prototypes[activity] != nil {
				contested, rivals = append(contested, diary.Piece[diary.Label]{Span: rival.Span, Value: proposal.Value}), append(rivals, rival)
			}
		}
	}
	kept, err := p.filter.keep(tx, r, contested)
	for _, piece := range kept {
		rivals = rivals.Erase(piece.Span)
	}
	return diary.Flatten(slices.Concat(general, own, rivals)), err
}

// checked drops the proposals of checked activities that do not resemble their examples.
func (p byIndex) checked(tx store.Tx, r store.Recording, proposals diary.Track[diary.Label]) (diary.Track[diary.Label], error) {
	var trusted, doubted diary.Track[diary.Label]
	for _, proposal := range proposals {
		switch activity := proposal.Value.Activity; {
		case r.Kind == store.Video && slices.Contains(p.row.Summary.OnlyFilmed, activity):
			// The model of video has the same examples, and sees their motion too.
		case isChecked(p.row.Summary, activity):
			doubted = append(doubted, proposal)
		default:
			trusted = append(trusted, proposal)
		}
	}
	kept, err := p.filter.keep(tx, r, doubted)
	return diary.Flatten(append(trusted, kept...)), err
}
