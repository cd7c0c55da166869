package learner

import (
	"bytes"
	"context"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/eval"
	"egolens/shared/model"
	"egolens/shared/model/train"
)

// trainingSet is what a model is trained on.
type trainingSet struct {
	digest   []byte
	sampling store.Sampling
	// trainer is nil if the digest was known. It has no examples if alongTime has excerpts.
	trainer   *train.Trainer
	alongTime alongTime
	wording   wording
	examples  store.Examples
	// labels, days and groups have an entry for each example.
	labels, days, groups []string
	forStudy             bool
}

// prepare loads a trainer, unless the set's digest is the known one.
func prepare(ctx context.Context, tx store.Tx, owner int64, kind store.Kind, known []byte) (set trainingSet, err error) {
	needs, err := analysis.NeedsOf(tx, owner)
	if err != nil {
		return set, err
	}
	recipe := needs.Recipe(kind)
	set.sampling = analysis.Sampling(kind, recipe)
	takes, err := findTakes(tx, owner, kind, set.sampling)
	if err == nil && kind == store.Words {
		set.wording, err = readWording(tx, owner, takes)
	}
	if err != nil {
		return set, err
	}
	candidates, err := chooseExamples(tx, takes, kind)
	if err != nil {
		return set, err
	}
	if set.alongTime, err = planAlongTime(tx, kind, recipe, takes); err != nil {
		return set, err
	}
	if set.digest = digest(recipe, set.wording, candidates, set.alongTime.excerpts); bytes.Equal(set.digest, known) {
		return set, nil
	}
	if set.trainer, err = train.New(recipe); err != nil {
		return set, err
	}
	if set.trainer.Words, err = set.wording.meanings(ctx); err != nil {
		return set, err
	}
	if err := set.alongTime.load(tx); err != nil {
		return set, err
	}
	err = set.addExamples(tx, candidates)
	return set, err
}

func (s *trainingSet) addExamples(tx store.Tx, candidates []candidate) error {
	s.examples = store.Examples{}
	var last take
	for _, candidate := range candidates {
		activity := candidate.take.activity
		if !s.isAlongTime() { // that model needs them only as what its proposals must resemble
			example, err := candidate.example(tx)
			if err != nil {
				return err
			}
			if len(example.Samples) == 0 {
				continue
			}
			if _, err := s.trainer.Add(example); err != nil {
				return err
			}
		}
		s.labels, s.days = append(s.labels, activity), append(s.days, dayOf(candidate.take.recording, candidate.span.Start))
		s.groups, s.forStudy = append(s.groups, candidate.take.group(candidate.span.Start)), candidate.take.forStudy
		takes := s.examples[activity]
		if candidate.take != last {
			takes, last = append(takes, nil), candidate.take
		}
		takes[len(takes)-1] = append(takes[len(takes)-1], candidate.moment)
		s.examples[activity] = takes
	}
	return nil
}

func (s *trainingSet) isAlongTime() bool { return len(s.alongTime.excerpts) > 0 }

func (s *trainingSet) train(ctx context.Context) (*model.Model, error) {
	if s.isAlongTime() {
		return train.AlongTime(ctx, s.alongTime.recipe, s.alongTime.recordings, nil)
	}
	return s.trainer.Train(ctx)
}

// score returns the accuracy on groups that are held out in turn, or nil if there is none.
func (s *trainingSet) score(ctx context.Context, db *store.DB) (*float64, error) {
	if s.isAlongTime() {
		return s.alongTime.score(ctx, db)
	}
	run := eval.Run{Trainer: s.trainer}
	for id, label := range s.labels {
		run.Items = append(run.Items, eval.Item{ID: id, Label: label})
	}
	outcomes, err := run.HeldOut(ctx, eval.InLibrary.ByGroup(s.labels, s.groups))
	if err != nil {
		return nil, err
	}
	return new(eval.Score(outcomes).Accuracy), nil
}

// variedGroups counts the groups that have examples of two or more activities.
func (s *trainingSet) variedGroups() (count int) {
	byGroup := map[string][]string{}
	for i, group := range s.groups {
		byGroup[group] = append(byGroup[group], s.labels[i])
	}
	for _, labels := range byGroup {
		if len(sortedSet(labels)) >= 2 {
			count++
		}
	}
	return count
}
