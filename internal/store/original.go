package store

import "slices"

// An original is stored as a zstd frame. A FIT file is first rewritten so that each
// data message holds its difference from the one before, byte by byte, which packs
// far better; fitMark then precedes the frame. This is part of the format.
const fitMark = 'F' // no zstd frame starts with it

func packOriginal(format string, content []byte) []byte {
	if format != "fit" {
		return compress(content)
	}
	differences := slices.Clone(content)
	eachRepeatedMessage(content, func(at, earlier, size int) {
		into, before := differences[at:at+size], content[earlier:earlier+size]
		for i := range into {
			into[i] -= before[i]
		}
	})
	return compressOnto(append(make([]byte, 0, len(content)/2), fitMark), differences)
}

func unpackOriginal(packed []byte) ([]byte, error) {
	if len(packed) == 0 || packed[0] != fitMark {
		return decompress(packed)
	}
	content, err := decompress(packed[1:])
	eachRepeatedMessage(content, func(at, earlier, size int) {
		into, before := content[at:at+size], content[earlier:earlier+size]
		for i := range into {
			into[i] += before[i]
		}
	})
	return content, err
}

// eachRepeatedMessage gives the place of the fields of each data message, and of the
// last one of its definition. It reads only headers and definitions, which packing
// leaves alone, so it goes the same way over any bytes before and after. It is apart
// from package fit because it must never change.
func eachRepeatedMessage(file []byte, visit func(at, earlier, size int)) {
	const compressedTime, definition, developerFields, countAt, entrySize = 0x80, 0x40, 0x20, 4, 3
	var sizes, latest [16]int
	if len(file) == 0 {
		return
	}
	for at := int(file[0]); at < len(file); {
		header := file[at]
		local := header & 0x0f
		if at++; header&compressedTime != 0 {
			local = header >> 5 & 0x03
		} else if header&definition != 0 {
			sizes[local], latest[local], at = 0, 0, at+countAt
			for lists := 1 + int(header&developerFields)/developerFields; lists > 0 && at < len(file); lists-- {
				end := at + 1 + entrySize*int(file[at])
				for sizeAt := at + 2; sizeAt < min(end, len(file)); sizeAt += entrySize {
					sizes[local] += int(file[sizeAt])
				}
				at = end
			}
			continue
		}
		if latest[local] > 0 && at+sizes[local] <= len(file) {
			visit(at, latest[local], sizes[local])
		}
		latest[local], at = at, at+sizes[local]
	}
}
