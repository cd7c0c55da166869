package studio

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"

	"egolens/shared/spreadsheet"
	"egolens/shared/timeline"
)

func (s *Studio) exportEpisodes(ctx context.Context, args struct{ Format string }) (file File, err error) {
	err = s.look(ctx, func() error {
		r := s.desk.review
		mediaType, write := "text/csv", func(w io.Writer) error { return timeline.WriteCSV(w, r.found) }
		switch {
		case r == nil:
			return errNoReview
		case len(r.found) == 0:
			return errors.New("there are no episodes yet; teach a model, then scan the file")
		case args.Format == "vtt" && r.isVideo():
			mediaType, write = "text/vtt", func(w io.Writer) error { return timeline.WriteVTT(w, r.found) }
		case args.Format != "csv":
			return fmt.Errorf("episodes of %s cannot be exported as %q; export CSV", r.Kind, args.Format)
		case !r.isVideo():
			write = r.writePhotos
		}
		file, err = s.browser.Create(r.stem()+"."+args.Format, mediaType, write)
		return err
	})
	return file, err
}

// writePhotos writes episodes that are bounded by photos' names, in the manner of timeline.WriteCSV.
func (r *review) writePhotos(w io.Writer) error {
	rows := [][]string{{spreadsheet.Mark + "first", "last", "label", "confidence"}}
	for _, e := range r.found {
		rows = append(rows, []string{
			spreadsheet.Quote(r.files[int(e.Start)].Path),
			spreadsheet.Quote(r.files[int(e.End)-1].Path),
			spreadsheet.Quote(e.Label),
			spreadsheet.Number(e.Confidence),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
