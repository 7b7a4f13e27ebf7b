package table

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// field is what a column of a list of activities holds.
type field int

const (
	fieldDate field = iota
	fieldClock
	fieldSport
	fieldKind
	fieldTitle
	fieldNotes
	fieldDistance
	fieldUnit // of the distance
	fieldDuration
	fieldTime // a duration, unless another column is
	fieldMoving
	fieldElapsed
	fieldPace
	fieldAvgHR
	fieldMaxHR
	fieldAscent
	fieldDescent
	fieldCalories
	fieldCadence
	fieldPower
	fieldEffect
	fieldRPE
	fieldGear
	fieldCount
)

// fieldNames are compared as [withoutUnits] leaves them: without a unit, or the word "in".
var fieldNames = [fieldCount]string{
	fieldDate:     "date datum fecha data dato activitydate workoutdate rundate workoutday startdate datetime day jour tag dia",
	fieldClock:    "start starttime timeofday startzeit uhrzeit heure hora",
	fieldSport:    "sport activity workouttype sporttype sportart deporte activite aktivitat aktivitetstyp aktivitetstype", //nolint:misspell // French without its accent
	fieldKind:     "type runtype kind typ tipo art session",
	fieldTitle:    "title name activityname workout route routename titel titre titulo titolo namn nom nombre tytul",
	fieldNotes:    "notes note comment comments description remarks notizen notiz kommentar bemerkung commentaire commentaires notas comentarios",
	fieldDistance: "distance dist totaldistance distanz strecke distancia distanza afstand distans distanse dystans mileage",
	fieldUnit:     "distanceunit distanceunits distunit unit units uom einheit unite unidad unita unidade eenheid enhet",
	fieldDuration: "duration totaltime timer runtime dauer duree duracion durata duracao duur gesamtzeit",
	fieldTime:     "time zeit temps tiempo tijd tid czas",
	fieldMoving:   "movingtime moving zeitbewegung bewegungszeit tempsdedeplacement tiempoenmovimiento tempomovimento tempoemmovimento tijdbewogen fardtid",
	fieldElapsed:  "elapsedtime elapsed verstrichenezeit tempsecoule tiempotranscurrido tempotrascorso tempotranscorrido verstrekentijd totaltid",
	fieldPace:     "pace avgpace averagepace allure ritmo",
	fieldAvgHR: "avghr averagehr hr hravg heartrate avgheartrate averageheartrate puls herzfrequenz øherzfrequenz fc fcmoy fcmoyenne " +
		"frequencecardiaquemoyenne fcmedia frecuenciacardiacamedia gemhs medelpuls øpuls øhf øhr hf pulse avgpulse averagepulse durchschnittspuls",
	fieldMaxHR: "maxhr hrmax maxheartrate maximumheartrate maxpuls maximaleherzfrequenz fcmax fcmaxima frequencecardiaquemaximale frecuenciacardiacamaxima maxhs maxhf hfmax pulsmax maxpulse",
	fieldAscent: "ascent totalascent elevationgain elevgain elevation climb anstieg anstieggesamt hohenmeter denivele ascensiontotale desnivel " +
		"ascensototal ascesatotale totalestijging totalstigning subidatotal positiverhohenunterschied",
	fieldDescent:  "descent totaldescent elevloss abstieggesamt descentetotale descensototal discesatotale totaledaling totaltnedfor descidatotal negativerhohenunterschied",
	fieldCalories: "calories kalorien calorias calorie calorieen kalorier kalorie caloriesburned caloriesburnt kalorienverbrauch",
	fieldCadence: "avgruncadence cadence avgcadence øschrittfrequenz cadencedecoursemoyenne cadenciadecarreramedia cadenzadicorsamedia " +
		"cadenciadecorridamedia gemloopcadans medellopkadens",
	fieldPower:  "avgpower power øleistung puissancemoyenne potenciamedia potenzamedia gemvermogen medkraft",
	fieldEffect: "aerobicte aeroberte teaerobie teaerobico aeroobte trainingeffectaeroob aerobisktrainingeffect",
	fieldRPE:    "rpe perceivedexertion",
	fieldGear:   "shoes shoe gear schuhe chaussures zapatillas",
}

const metresPerKm = 1000

// lengthWords give the metres in a unit.
var lengthWords = map[string]float64{
	"km": metresPerKm, "kms": metresPerKm, "k": metresPerKm, "kilometers": metresPerKm, "kilometres": metresPerKm, "kilometer": metresPerKm,
	"mi": domain.MetresPerMile, "mile": domain.MetresPerMile, "miles": domain.MetresPerMile, "meilen": domain.MetresPerMile, "millas": domain.MetresPerMile,
	"m": 1, "meters": 1, "metres": 1, "meter": 1, "ft": domain.MetresPerFoot, "feet": domain.MetresPerFoot, "yd": domain.MetresPerYard, "yards": domain.MetresPerYard,
}

// logColumn is where a field is, and the factor of the unit that its header names.
type logColumn struct {
	index           int // -1: there is none
	metres, seconds float64
}

type logColumns struct {
	of     [fieldCount]logColumn
	garmin bool
	// durationParts are columns such as Hours, Minutes and Seconds, the largest unit first.
	durationParts []logColumn
	// vagueTime says that the duration is under a name that a time of day may have too.
	vagueTime bool
}

func (c *logColumns) has(f field) bool { return c.of[f].index >= 0 }

func (c *logColumns) uses(index int) bool {
	isIt := func(column logColumn) bool { return column.index == index }
	return slices.ContainsFunc(c.of[:], isIt) || slices.ContainsFunc(c.durationParts, isIt)
}

// isLog asks more of a table with daily values, whose distance may be the
// whole day's and whose duration the night's.
func (c *logColumns) isLog(hasDays bool) bool {
	distance, duration, sport := c.has(fieldDistance), c.has(fieldDuration), c.has(fieldSport)
	return c.has(fieldDate) && ((distance && (!hasDays || duration || sport || c.has(fieldPace))) || (duration && sport))
}

func namedColumns(header []string) *logColumns {
	c, ranks := &logColumns{}, [fieldCount]int{}
	for f := range c.of {
		c.of[f].index = -1
	}
	header = spellOutHMS(header)
	for i, cell := range header {
		name, column := withoutUnits(cell)
		for f, names := range fieldNames {
			// An earlier name is a surer one: "Date" beats "Day".
			if rank := slices.Index(strings.Fields(names), name); rank >= 0 && (!c.has(field(f)) || rank < ranks[f]) {
				column.index = i
				c.of[f], ranks[f] = column, rank
			}
		}
	}
	if c.has(fieldTime) && c.has(fieldDuration) && !c.has(fieldClock) {
		c.of[fieldClock] = c.of[fieldTime]
	}
	c.vagueTime = !c.has(fieldDuration) && c.has(fieldTime) && c.of[fieldTime].seconds == 0 && !c.has(fieldClock)
	c.standIn(fieldDuration, fieldTime, fieldMoving, fieldElapsed)
	c.standIn(fieldDate, fieldClock)
	c.findDurationParts(header)
	return c
}

// standIn lets the first of the others that is there serve for a missing field.
func (c *logColumns) standIn(missing field, others ...field) {
	for _, other := range others {
		if !c.has(missing) {
			c.of[missing] = c.of[other]
		}
	}
}

// withoutUnits splits "Distance (km)" into a name and a unit. A unit alone, as
// in "Miles" or "Minutes", names its quantity.
func withoutUnits(header string) (name string, column logColumn) {
	if slices.Contains(activityTypeNames, joined(header)) {
		return "sport", column
	}
	outside, _, _ := strings.Cut(strings.ReplaceAll(header, "[", "("), "(")
	named := len(wordsOf(outside))
	for i, word := range wordsOf(header) {
		switch seconds := unitTables()[domain.UnitDuration][word]; {
		case lengthWords[word] > 0:
			column.metres = lengthWords[word]
		case seconds > 0 && (word != "hr" || column.seconds+float64(len(name)) > 0 && i >= named):
			column.seconds = max(column.seconds, seconds)
		case word == "hh":
			column.seconds = secondsPerHour
		case i < named && !slices.Contains([]string{"in", "bpm", "kcal", "w", "spm", "mm", "ss"}, word):
			name += word
		}
	}
	switch {
	case name != "":
	case column.metres > 0 && column.seconds > 0:
		name = "pace"
	case column.metres > 0:
		name = "mileage"
	case column.seconds > 0:
		name = "duration"
	case joined(header) == "kcal":
		name = "calories"
	}
	return name, column
}

// garminOrder is how Garmin's Activities.csv starts in every language.
var garminOrder = []field{fieldSport, fieldDate, fieldCount, fieldTitle, fieldDistance, fieldCalories, fieldDuration, fieldAvgHR, fieldMaxHR}

const garminFavourite = 2

func mayBeGarminHeader(cells []string) bool { return len(cells) >= len(garminOrder) }

func hasGarminRows(t Table) bool {
	flags := strings.Fields("true false wahr falsch vrai faux verdadero falso vero waar onwaar sant falskt")
	return slices.ContainsFunc(t.Rows, func(row Row) bool {
		_, timed := timeOfDay(row.Cell(1))
		return timed && slices.Contains(flags, strings.ToLower(row.Cell(garminFavourite)))
	})
}

// garminColumns falls back on position for a header that is not known. The
// heart rates are left out of a list that has none, so theirs must look the part.
func garminColumns(header []string) *logColumns {
	c := namedColumns(header)
	c.garmin, c.vagueTime, c.durationParts = true, false, nil
	for i, f := range garminOrder {
		if f == fieldCount || (c.has(f) && (f != fieldDuration || c.of[f].index < len(garminOrder))) || c.uses(i) {
			continue
		}
		ofHeart := slices.ContainsFunc(strings.Fields("hr hf fc hs tf puls herz card hart syke tetno tep"), func(stem string) bool {
			return slices.ContainsFunc(wordsOf(header[i]), func(word string) bool { return word == stem || (len(stem) > 2 && strings.Contains(word, stem)) })
		})
		if ofHeart || (f != fieldAvgHR && f != fieldMaxHR) {
			c.of[f] = logColumn{index: i}
		}
	}
	return c
}
