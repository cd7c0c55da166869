package project

import "egolens/shared/model"

// Upgrade brings a project of version 1, whose models and scores know activities
// by name, to the present version. It returns the records that have changed,
// apart from the project's own.
func (p *Project) Upgrade(read func(key string) ([]byte, error)) (Records, error) {
	records := Records{}
	for i, slot := range []*Slot{&p.Model, &p.Previous} {
		key := []string{ModelKey, PreviousKey}[i]
		record, err := read(key)
		if err != nil {
			return nil, err
		}
		if record == nil {
			continue
		}
		// A trained model is made again from the takes. Any other may be all that is
		// left of an activity that has been renamed since.
		keepAll := slot.Origin == Imported || slot.Origin == Restored && key == ModelKey
		if records[key], err = p.UpgradeModel(record, keepAll); err != nil {
			return nil, err
		}
		for i := 0; slot.Quality != nil && i < len(slot.Quality.Labels); i++ {
			activity, _ := p.Named(slot.Quality.Labels[i])
			slot.Quality.Labels[i] = activity.ID
		}
	}
	for i, take := range p.Takes {
		p.Takes[i].Drawn = take.Origin == Practice
	}
	p.Version = Version
	return records, nil
}

// UpgradeModel is Adopt for a model's record. It returns nil if no activity is left.
func (p *Project) UpgradeModel(record []byte, keepAll bool) ([]byte, error) {
	m, err := p.DecodeModel(record)
	if err == nil {
		m, err = p.Adopt(m, keepAll)
	}
	if m == nil || err != nil {
		return nil, err
	}
	return EncodeModel(m)
}

// Adopt turns a model whose labels are names into one whose labels are the IDs
// of the activities of those names. An activity that the project lacks is added
// to it if keepAll, and otherwise dropped from the model.
func (p *Project) Adopt(m *model.Model, keepAll bool) (*model.Model, error) {
	ids := map[string]string{}
	for _, name := range m.Activities {
		activity, _ := p.Named(name)
		if ids[name] = activity.ID; keepAll {
			var err error
			if ids[name], err = p.Ensure(name); err != nil {
				return nil, err
			}
		}
	}
	return m.Relabel(func(name string) string { return ids[name] }), nil
}
