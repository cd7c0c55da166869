package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"egolens/server/internal/elan"
	"egolens/shared/timeline"
)

// readELAN reads one tier of an ELAN file.
func (r *reader) readELAN(path string) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	file, err := elan.Read(in)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var names []string
	for _, tier := range file.Tiers {
		names = append(names, tier.Name)
	}
	chosen := slices.IndexFunc(names, func(name string) bool { return r.Label == "" || strings.EqualFold(name, r.Label) })
	switch {
	case len(names) == 0:
		r.warn("%s has no annotations", path)
		return nil
	case chosen < 0, r.Label == "" && len(names) > 1:
		return fmt.Errorf("%s has the tiers %s; name one with --label", path, strings.Join(names, ", "))
	}

	tier := file.Tiers[chosen]
	places := file.Media
	if len(places) == 0 {
		places = []string{stem(path) + ".mp4"}
	}
	values := map[string]string{"person": tier.Participant}
	for _, a := range tier.Annotations {
		where := fmt.Sprintf("%s, annotation %s", filepath.Base(path), a.ID)
		if a.Value == "" {
			r.unlabelled = append(r.unlabelled, where)
			continue
		}
		r.rows = append(r.rows, row{
			where: where, places: places, search: true,
			label: a.Value, values: values, span: &timeline.Span{Start: a.Start, End: a.End},
		})
	}
	return nil
}
