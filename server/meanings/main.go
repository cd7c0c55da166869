// Command meanings writes the text vectors of the built-in code books to the
// file that it is given. `make meanings` runs it.
package main

import (
	"context"
	"log"
	"log/slog"
	"os"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/inference"
	"egolens/shared/model/words"
)

func main() {
	if err := write(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context, path string) error {
	ex := extract.Share(extract.NewLocal(inference.Options{Device: "cpu"}, slog.Default()))
	defer ex.Close()
	file, err := words.Ship(ctx, func(ctx context.Context, phrases []string) ([][]float32, error) {
		return extract.Phrases(ctx, ex, phrases)
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o666)
}
