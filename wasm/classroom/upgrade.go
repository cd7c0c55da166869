package classroom

import (
	"maps"
	"slices"

	"egolens/wasm/project"
)

// upgrade brings a room of version 1 to the present version.
func (r *Room) upgrade() error {
	if r.Version == version {
		return nil
	}
	// Version 1 kept each take's ID with the backbone of its vectors, and asked again for those of any other.
	var old struct {
		Pupils []struct{ Takes map[string]string }
	}
	if _, err := readRecord(r.project.Folder(), roomKey, &old); err != nil {
		return err
	}
	lesson := r.project.Project()
	for i, p := range r.Pupils {
		takes := old.Pupils[i].Takes
		p.Taught = len(takes)+len(p.Stranded) > 0
		maps.DeleteFunc(takes, func(_, backbone string) bool { return backbone != lesson.Recipe.Spec.Backbone })
		p.Received = slices.Sorted(maps.Keys(takes))
	}
	file := upgradedModel(r.project)
	if r.Sent.ID, r.Sent.Size, r.Sent.Spec = project.NewID(), len(file), lesson.Recipe.Spec; file == nil {
		r.Sent = sentModel{}
	} else if r.Sent.Revision == lesson.Revision {
		r.fixScores()
	}
	r.Version = version
	records := r.record()
	records[modelKey] = file
	r.project.Folder().Write(records)
	return nil
}

// upgrade does the same for a pupil's side.
func (m *Member) upgrade() {
	if m.Version < version {
		m.Version = version
		records := m.record()
		records[modelKey] = upgradedModel(m.project)
		m.project.Folder().Write(records)
	}
}

// upgradedModel returns the class's model with IDs for labels. It returns nil
// where there is none that the project can use, which costs only sending it again.
func upgradedModel(in Project) []byte {
	p := in.Project()
	record, _ := in.Folder().Read(modelKey)
	record, _ = p.UpgradeModel(record, false)
	return record
}
