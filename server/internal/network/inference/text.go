package inference

import (
	"context"
	"errors"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// testPhrase is what devices are compared on.
const testPhrase = "washing up at the sink"

func (p plan) openText(ctx context.Context) (*Runner, error) {
	vocabulary, err := p.Weights.Vocabulary(ctx)
	if err != nil {
		return nil, err
	}
	var runner *Runner
	test, err := vocabulary.Rows(testPhrase)
	if err == nil {
		runner, err = p.choose(ctx, test)
	}
	if err != nil {
		return nil, errors.Join(err, vocabulary.Close())
	}
	runner.vocabulary = vocabulary
	return runner, nil
}

// Phrase returns the input from which the text tower makes a phrase's vector. No other network takes it.
func (r *Runner) Phrase(phrase string) (Input, error) {
	if err := feature.CheckPhrase(phrase); err != nil {
		return nil, err
	}
	return r.vocabulary.Rows(phrase)
}

// textProgram is the program of the text tower.
type textProgram struct{ session }

func (t textProgram) run(vectors []float32, phrases []byte) error {
	rows, err := feature.Float32.Parse(phrases)
	if err != nil {
		return err
	}
	n := len(phrases) / backbone.PhraseLen()
	width := len(vectors) / n
	return t.fill([]tensor{tensorOf(vectors, n, width)}, tensorOf(rows, n, backbone.PhraseTokens, width))
}

// textEngine gives all of a CPU's cores to one phrase after another. Someone is
// always waiting for a phrase, so a second program, for one core, would only take up memory.
type textEngine struct{ program }

func (e textEngine) run(vectors []float32, phrases []Input) error {
	return runEach(e.program, 1, vectors, phrases)
}

func (textEngine) batch() int { return 1 }
