package review

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"egolens/shared/labelfile"
	"egolens/wasm/media"
)

// Export returns the episodes as "csv" or, for a video, as "vtt". It refuses a
// file that has not been scanned to its end, as nothing in the export would say so.
func (rv *Reviewer) Export(args struct{ Format string }) (media.File, error) {
	r := rv.open
	switch {
	case r == nil:
		return media.File{}, errNoFile
	case r.model == nil:
		return media.File{}, errors.New("there are no episodes yet; teach a model, then scan the file")
	case rv.outdated():
		return media.File{}, fmt.Errorf("an activity that was found in %s has been deleted; look again, then export it", r.name)
	case r.scanned < r.shown.End:
		return media.File{}, fmt.Errorf("only %d%% of %s has been looked at; export it once the scan has finished", int(100*r.scanned/r.shown.End), r.name)
	}
	episodes := slices.Clone(r.episodes)
	for i, e := range episodes {
		episodes[i].Label = rv.Workspace.Project().NameOf(e.Label)
	}
	name := r.stem() + "." + args.Format
	switch {
	case args.Format == "vtt" && r.kind == Video:
		return rv.Browser.Create(name, "text/vtt", func(w io.Writer) error { return labelfile.WriteVTT(w, episodes) })
	case args.Format != "csv":
		return media.File{}, fmt.Errorf("episodes of %s cannot be exported as %q; export CSV", r.kind, args.Format)
	case r.kind == Video:
		return rv.Browser.Create(name, "text/csv", func(w io.Writer) error { return labelfile.WriteVideoEpisodes(w, r.files[0].Path, episodes) })
	}
	paths := make([]string, len(r.files))
	for i, file := range r.files {
		paths[i] = file.Path
	}
	return rv.Browser.Create(name, "text/csv", func(w io.Writer) error { return labelfile.WritePhotoEpisodes(w, paths, episodes) })
}
