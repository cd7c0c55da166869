package learner

import "egolens/wasm/project"

// minStoredTakes is the fewest takes whose dot products are worth storing. Those of fewer take a fraction of a second.
const minStoredTakes = 40

// Products returns the record project.ProductsKey for the last training, or nil if none is worth having.
// With it, the first training after the project is opened again computes only what is new.
func (l *Learner) Products() []byte {
	if len(l.takes) < minStoredTakes {
		return nil
	}
	return l.trainer.Products()
}

func (l *Learner) recall() error {
	if l.recalled {
		return nil
	}
	record, err := l.read(project.ProductsKey)
	if err == nil {
		l.trainer.Recall(record)
		l.recalled = true
	}
	return err
}
