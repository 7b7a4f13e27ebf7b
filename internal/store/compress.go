package store

import (
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Both are safe for concurrent use. Their constructors fail only on a bad option.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithAllLitEntropyCompression(true), zstd.WithZeroFrames(true))
		if err != nil {
			panic(err)
		}
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(2*domain.MaxFileBytes))
		if err != nil {
			panic(err)
		}
		return decoder
	})
)

func compress(plain []byte) []byte { return compressOnto(make([]byte, 0, len(plain)/2), plain) }

func compressOnto(start, plain []byte) []byte { return compressor().EncodeAll(plain, start) }

func decompress(packed []byte) ([]byte, error) { return decompressor().DecodeAll(packed, nil) }
