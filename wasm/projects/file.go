package projects

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"strings"

	"egolens/shared/model"
	"egolens/wasm/media"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// importBatch is how many bytes of a project file are stored together.
const importBatch = 16 << 20

// ReadFile reads a project file or a model file. It stores the bulk of a large
// project in an empty folder as it goes, and returns the records that are left
// for List.Add. If it fails, the caller erases the folder.
func ReadFile(ctx context.Context, files media.Files, file media.File, folder storage.Folder, progress func(share float64)) (project.Project, project.Records, error) {
	records := project.Records{importingKey: {1}}
	var read, stored int
	p, err := project.ReadFile(files.Read(ctx, file), file.Size, func(key string, record []byte) error {
		records[key] = record
		read += len(record)
		progress(float64(read) / float64(file.Size))
		if read < stored+importBatch {
			return ctx.Err()
		}
		folder.Write(records)
		records, stored = project.Records{}, read
		_, problem := folder.Unsaved()
		return problem
	})
	if errors.Is(err, project.ErrNotProject) {
		p, records[project.ModelKey], err = readModel(ctx, files, file)
	}
	return p, records, err
}

// readModel makes a project of a model file, and returns it with the model's record.
func readModel(ctx context.Context, files media.Files, file media.File) (p project.Project, record []byte, err error) {
	if file.Size > project.MaxModelLen {
		return p, nil, errors.New("it is no project, and too large for a model that the Studio can run; choose a file that the Studio exported")
	}
	content := make([]byte, file.Size)
	if _, err := files.Read(ctx, file).ReadAt(content, 0); err != nil && !errors.Is(err, io.EOF) {
		return p, nil, err
	}
	m, err := model.Decode(ctx, bytes.NewReader(content), nil)
	if err != nil {
		return p, nil, err
	}
	name, _ := project.CleanName("project", strings.TrimSuffix(file.Name, path.Ext(file.Name)))
	p = project.New(cmp.Or(name, "Imported model"), project.RecipeFor(m))
	p.Model.Origin, p.Streams, p.Sensitivity = project.Imported, cmp.Or(m.View.Streams, p.Streams), m.View.Sensitivity
	if err := p.FollowLegend(m); err != nil {
		return p, nil, err
	}
	if m, err = p.Adopt(m, true); err != nil {
		return p, nil, err
	}
	p.MarkEveryday(m)
	record, err = project.EncodeModel(m)
	return p, record, cmp.Or(err, p.Validate())
}

// WriteFile exports a project, and fails if check does once it has been written.
// Takes that have neither pictures nor vectors here are left out.
func WriteFile(files media.Files, p project.Project, folder storage.Folder, check func() error) (media.File, error) {
	p.Teaching = p.Without(func(take project.Take) bool { return !take.Pictures && !folder.Has(take.VectorsKey()) })
	return files.Create(p.Name+project.Extension, "application/zip", func(w io.Writer) error {
		if err := project.WriteFile(w, p, folder.Read); err != nil {
			return err
		}
		return check()
	})
}
