"use strict";

// A scene's JSON with its lists of points made short, and nothing rounded. No field is named here.
//
// A list becomes {"~": [column, ...]}, and a column [scale, letters]. Each number times the scale
// is whole, and is written as its step from the one before: the sign in the lowest bit, then five
// bits to a letter from the low end, with 32 added to all letters but the last. A number that is
// off that grid stands as it is, in brackets.
const PACKED = "~";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const PACKED_NUMBER = /\(([^()]{1,32})\)|[g-z0-9_-]{0,11}[A-Za-f]/gy;

/** A shorter list gains nothing. */
const FEWEST_PACKED_POINTS = 8;
const SCALES = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
/** The start of a long column is enough to choose its scale. */
const NUMBERS_TRIED = 4000;
/** Several times what the largest scene has. */
const MAX_UNPACKED_NUMBERS = 1e6;

/** @param {unknown} value @returns {value is number[][]} */
function isPointList(value) {
    return (
        Array.isArray(value) &&
        value.length >= FEWEST_PACKED_POINTS &&
        value.every(
            (point) =>
                Array.isArray(point) &&
                point.length > 0 &&
                point.length === value[0].length &&
                point.every(Number.isFinite),
        )
    );
}

/** @param {number[]} numbers @param {number} scale */
function packColumnAt(numbers, scale) {
    let [letters, last] = ["", 0];
    for (const number of numbers) {
        const whole = Math.round(number * scale);
        if (Math.abs(whole) > 2 ** 50 || whole / scale !== number) {
            letters += `(${number})`;
            continue;
        }
        let rest = whole < last ? 2 * (last - whole) - 1 : 2 * (whole - last);
        for (; rest >= 32; rest = Math.floor(rest / 32)) {
            letters += LETTERS[32 + (rest % 32)];
        }
        letters += LETTERS[rest];
        last = whole;
    }
    return letters;
}

/** @param {number[]} numbers @returns {[number, string]} */
function packColumn(numbers) {
    const start = numbers.slice(0, NUMBERS_TRIED);
    const lengths = SCALES.map((scale) => packColumnAt(start, scale).length);
    const scale = SCALES[lengths.indexOf(Math.min(...lengths))];
    return [scale, packColumnAt(numbers, scale)];
}

/** @param {number} scale @param {string} letters */
function* unpackColumn(scale, letters) {
    let last = 0;
    for (const [step, literal] of letters.matchAll(PACKED_NUMBER)) {
        if (literal) {
            yield Number(literal);
            continue;
        }
        const bits = [...step].reduceRight((sum, one) => 32 * sum + (LETTERS.indexOf(one) % 32), 0);
        last += bits % 2 ? -(bits + 1) / 2 : bits / 2;
        yield last / scale;
    }
}

/** @param {string} json */
function packScene(json) {
    return JSON.stringify(JSON.parse(json), (_, value) =>
        isPointList(value)
            ? { [PACKED]: value[0].map((_, axis) => packColumn(value.map((point) => point[axis]))) }
            : value,
    );
}

/**
 * Text with nothing packed stays as it is. It throws if the packing is wrong.
 * @param {string} json
 */
function unpackScene(json) {
    let room = MAX_UNPACKED_NUMBERS;
    /** @param {[number, string][]} columns */
    const unpackList = (columns) => {
        /** @type {number[][]} */
        const points = [];
        for (const [scale, letters] of columns) {
            let row = 0;
            for (const number of unpackColumn(scale, letters)) {
                if (room-- === 0) {
                    throw new RangeError("more points than a scene holds");
                }
                (points[row++] ??= []).push(number);
            }
        }
        if (points.some((point) => point.length !== columns.length)) {
            throw new SyntaxError("columns of different lengths");
        }
        return points;
    };
    return json.includes(`"${PACKED}"`)
        ? JSON.stringify(JSON.parse(json), (_, value) =>
              value?.[PACKED] ? unpackList(value[PACKED]) : value,
          )
        : json;
}
