package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/memory"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type noteCommand struct {
	Text      string            `json:"text" arg:"" optional:"" help:"What to remember."`
	Kind      string            `json:"kind" help:"diary (the default), fact, log or context."`
	Category  string            `json:"category" help:"Of a fact: injury, preference, goal, training_response, nutrition or other."`
	Date      string            `json:"date" placeholder:"YYYY-MM-DD" help:"The default is today."`
	Stress    string            `json:"stress" placeholder:"1-5" help:"From 1, calm, to 5."`
	Pain      map[string]string `json:"-" placeholder:"knee=3" help:"A place and how much it hurts, from 0 to 10."`
	Symptoms  []string          `json:"symptoms" placeholder:"fever" help:"In plain words."`
	ID        string            `json:"id" help:"Change this note."`
	Ended     string            `json:"ended" placeholder:"YYYY-MM-DD" help:"When the fact stopped holding."`
	Remove    bool              `json:"remove" help:"Delete the note."`
	ClearFlag bool              `json:"clear_flag" help:"Clear the note's red flags, or without --id all of them."`
}

func (cmd *noteCommand) Run(ctx context.Context, s *Session) error {
	type pain struct {
		Place string `json:"place"`
		Score string `json:"score"`
	}
	arguments := struct {
		*noteCommand
		Pains []pain `json:"pain"`
	}{noteCommand: cmd}
	for _, place := range slices.Sorted(maps.Keys(cmd.Pain)) {
		arguments.Pains = append(arguments.Pains, pain{place, cmd.Pain[place]})
	}
	return show(ctx, s, "save_note", arguments, func(p *Page, saved memory.Saved) {
		for _, flag := range saved.RedFlags {
			p.Warning(flag.Finding)
		}
		if saved.Removed {
			p.Line("Removed.")
		} else {
			p.Line("Saved as %s for %s (id %s).", saved.Kind, saved.Date, saved.ID)
		}
		p.Note(append(saved.Cleared, saved.NextStep)...)
	})
}

type notesCommand struct {
	Query string `json:"query" arg:"" optional:"" help:"Words to look for."`
	Kind  string `json:"kind" help:"diary, fact, log or context."`
	spanFlags
	Offset int `json:"offset" help:"Where the page starts."`
}

func (cmd *notesCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "search_notes", cmd, func(p *Page, found memory.Notes) {
		for _, note := range found.Notes {
			p.Title("%s", joined(note.Date.String(), string(note.Kind), spaced(string(note.Category)), when(!note.Ended.IsZero(), "ended "+note.Ended.String()), "id "+note.ID))
			p.Line("%s", noteInWords(p, note))
		}
		p.Note(found.NextStep)
	})
}

func noteInWords(p *Page, note reply.Note) string {
	details := append([]string{when(note.Stress.Known(), "stress "+whole(p, note.Stress)+" of 5")}, note.Symptoms...)
	for _, pain := range note.Pain {
		details = append(details, pain.Place+" "+whole(p, domain.Some(pain.Score))+" of 10")
	}
	listed := joined(details...)
	return strings.TrimSpace(note.Text + when(listed != "", " ("+listed+")"))
}
