package safety

import (
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
)

func FuzzExamine(f *testing.F) {
	for _, text := range []string{"Chest pain on the hill, but no dizziness.", "Je n'ai pas de douleur à la poitrine", "Blutdruck 185/115", "İ ǅ no, no; fiebre 39,5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		note := domain.Note{Kind: domain.Diary, Text: text, Symptoms: []string{text}}
		Examine(&note, []domain.Note{note})
		for _, sign := range note.Signs {
			if !slices.Contains(Signs(), sign) {
				t.Fatalf("%q is no sign", sign)
			}
		}
	})
}
