package disk

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

// Hash returns the SHA-256 of what source holds.
func Hash(ctx context.Context, source io.Reader) ([]byte, error) {
	digest := sha256.New()
	for ctx.Err() == nil {
		if _, err := io.CopyN(digest, source, 8<<20); errors.Is(err, io.EOF) {
			return digest.Sum(nil), nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// HashFile returns the SHA-256 of the file at path.
func HashFile(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Hash(ctx, file)
}

// Fingerprint returns a digest of a file's size and its first 64 KB, which tells files apart without reading them whole.
func Fingerprint(path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, io.LimitReader(file, 64<<10)); err != nil {
		return 0, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	fmt.Fprint(digest, size)
	return int64(binary.LittleEndian.Uint64(digest.Sum(nil))), err
}
