package rejection

import (
	"egolens/shared/model/pooled"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
)

// Tag is that of a section that holds a prototype's sketch, or its contrast's weights.
const Tag = "prototype"

// Encode writes the sketches. The limits are stored as JSON, by the caller.
func (p Prototypes) Encode(w *sections.Writer) {
	for _, streams := range p {
		for _, prototype := range streams {
			if prototype.Sketch != nil {
				w.Vector(Tag, prototype.Sketch)
			}
			if prototype.Contrast != nil {
				w.Vector(Tag, prototype.Contrast.Weights)
			}
		}
	}
}

// Decode gives each prototype the sketch that Encode wrote.
func (p Prototypes) Decode(file *sections.Reader, r recipes.Recipe) (err error) {
	for a := range p {
		for s := range p[a] {
			if !pooled.Has(r.Spec.Streams, s) {
				continue
			}
			prototype, length := &p[a][s], pooled.SketchLen(pooled.Len(r, s))
			if prototype.Sketch, err = file.Vector(Tag, length); err == nil && prototype.Contrast != nil {
				prototype.Contrast.Weights, err = file.Vector(Tag, length)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
