package propose

import (
	"context"
	"sync"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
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

// byIndex proposes from the pictures in the index. The models take turns: each
// proposes only for the time that those before it have left.
type byIndex struct {
	db     *store.DB
	models []titled
}

// titled is a model with the name that its proposals carry.
type titled struct {
	*model.Model
	title string
}

// newByIndex returns the proposer for a model of words and examples. Own is nil if it has no activities.
func newByIndex(tx store.Tx, db *store.DB, row store.Model, own *model.Model) (Proposer, error) {
	p := byIndex{db: db}
	if own != nil {
		p.models = append(p.models, titled{own, row.Title()})
	}
	if !row.Summary.Everyday {
		return p, nil
	}
	general, err := everyday()
	if err != nil {
		return nil, err
	}
	renamed, err := store.Renamer(tx, row.Owner)
	if err != nil {
		return nil, err
	}
	p.models = append(p.models, titled{general.Relabel(renamed), everydayTitle})
	return p, nil
}

func (p byIndex) Propose(ctx context.Context, r store.Recording) (proposals diary.Track[diary.Label], err error) {
	events, err := store.Read(ctx, p.db, func(tx store.Tx) ([]event, error) { return readEvents(tx, r) })
	if err != nil {
		return nil, err
	}
	for _, m := range p.models {
		parts, err := split(m.Model, events)
		if err != nil {
			return nil, err
		}
		var more diary.Track[diary.Label]
		for i, answer := range agree(m.Activities, parts) {
			if activity := answer.Label(); activity != "" {
				more = more.Paint(parts[i].Span, diary.Label{Activity: activity, Proposed: true, Confidence: answer.Top[0].Confidence * answer.Fit})
			}
		}
		proposals = diary.Flatten(append(signed(more, m.title), proposals...))
	}
	return proposals, nil
}
