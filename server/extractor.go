package main

import (
	"context"
	"fmt"
	"os"

	"egolens/server/internal/extract"
	"egolens/server/internal/web"
	"egolens/shared/recipes"
)

type extractorCmd struct {
	Listen string   `default:"127.0.0.1:8650" env:"EGOLENS_LISTEN" placeholder:"HOST:PORT" help:"The address to listen on (${default})."`
	Load   []string `default:"vgg16" placeholder:"BACKBONE" help:"Networks to load before listening (${default}); others load when asked for."`
	deviceFlags
	logFlag
}

func (e *extractorCmd) Run(ctx context.Context, c console) error {
	token := os.Getenv(tokenVariable)
	if token == "" {
		return fmt.Errorf("%s is not set; give it a long random value, here and on each machine that uses this one", tokenVariable)
	}
	log := e.logger(c.log)
	shared := e.local(c, log)
	defer shared.Close()
	// Listening comes last, so that a health check passes only on a replica that can work.
	for _, name := range e.Load {
		spec := recipes.DefaultVideo().Spec.WithBackbone(name)
		if name == extract.PhraseSpec.Backbone {
			spec = extract.PhraseSpec
		}
		if err := shared.Load(ctx, spec); err != nil {
			return err
		}
	}
	listener, err := web.Listen(e.Listen, "choose another address with --listen")
	if err != nil {
		return err
	}

	site := web.New(log, nil)
	site.AllowAnyHost()
	site.MountExtractor(shared, web.Token(token))
	fmt.Fprintf(c.out, "ws://%s\n", listener.Addr())
	return site.Serve(ctx, listener)
}
