package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

type modelsCmd struct {
	List  modelsListCmd  `cmd:"" default:"withargs" help:"List the networks, and which of their weights are here."`
	Fetch modelsFetchCmd `cmd:"" help:"Download weights, so that egolens needs no network later."`
}

type modelsListCmd struct {
	JSON bool `help:"Print the list as JSON."`
	weightsFlag
}

// download is the weights that some layers of a backbone need.
type download struct {
	Backbone string `json:"backbone"`
	// Dense says that it includes the fully connected layers.
	Dense      bool   `json:"dense"`
	Bytes      int64  `json:"bytes"`
	State      string `json:"state"` // ready, missing or damaged
	Licence    string `json:"licence"`
	Repository string `json:"repository"`
	Revision   string `json:"revision"`
	Path       string `json:"path"`
}

// networkNames lists the networks that have weights of their own.
func networkNames() (names []string) {
	for _, b := range feature.Backbones {
		names = append(names, b.Name)
	}
	return append(names, string(feature.TextTower))
}

func (m *modelsListCmd) Run(c console) error {
	var list []download
	for _, name := range networkNames() {
		layers := []feature.Layer{feature.MMSP}
		if (feature.Network{Backbone: name, Layer: feature.FC6}).Len() > 0 {
			layers = append(layers, feature.FC6)
		}
		for _, layer := range layers {
			d, err := inspectDownload(m.weights(c), name, layer)
			if err != nil {
				return err
			}
			list = append(list, d)
		}
	}
	if m.JSON {
		return printJSON(c.out, list)
	}

	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Backbone\tSize\tState\tLicence\tPublisher's repository")
	for _, d := range list {
		name := d.Backbone
		if d.Dense {
			name += " with fc6 and fc7"
		}
		fmt.Fprintf(table, "%s\t%4d MB\t%s\t%s\t%s\n", name, megabytes(d.Bytes), d.State, d.Licence, d.Repository)
	}
	fmt.Fprintf(table, "\nWeights are kept in %s. Download them ahead with: egolens models fetch\n"+
		"Words of your own also need: egolens models fetch %s\n", filepath.Dir(list[0].Path), feature.TextTower)
	return table.Flush()
}

func inspectDownload(weights backbone.Weights, name string, layer feature.Layer) (download, error) {
	source := backbone.SourceOf(name)
	d := download{
		Backbone: name, Dense: layer.IsDense(), Bytes: source.Size(layer), State: "ready",
		Licence: source.Licence, Repository: source.Repository, Revision: source.Revision,
	}
	switch err := weights.Check(name, layer); {
	case errors.Is(err, backbone.ErrMissing):
		d.State = "missing"
	case errors.Is(err, backbone.ErrDamaged):
		d.State = "damaged"
	case err != nil:
		return d, err
	}
	var err error
	d.Path, err = weights.Path(name)
	return d, err
}

type modelsFetchCmd struct {
	Backbones []string `arg:"" optional:"" help:"The networks to fetch (default: all but siglip2-text; egolens models gives their sizes)."`
	Dense     bool     `help:"Also fetch VGG16's fully connected layers (495 MB), which fc6, fc7 and fine-tuning need."`
	weightsFlag
}

func (m *modelsFetchCmd) Run(ctx context.Context, c console) error {
	var chosen []string
	for _, name := range m.Backbones {
		if backbone.IsTower(name) {
			chosen = append(chosen, name)
			continue
		}
		named, err := feature.FindBackbone(name)
		if err != nil {
			return err
		}
		for _, part := range named.Parts(feature.MMSP) {
			chosen = append(chosen, part.Name)
		}
	}
	if chosen == nil {
		chosen = slices.DeleteFunc(networkNames(), func(name string) bool { return name == string(feature.TextTower) })
	}
	layer := feature.MMSP
	if m.Dense {
		layer = feature.FC6
	}
	weights := m.weights(c)
	for _, name := range chosen {
		if err := weights.Fetch(ctx, name, layer); err != nil {
			return err
		}
		path, err := weights.Path(name)
		if err != nil {
			return err
		}
		fmt.Fprintln(c.out, path)
	}
	return nil
}
