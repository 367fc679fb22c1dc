import type { Effect } from "motes";

import { frame, weightOf } from "./framing.ts";
import type { Player, Take } from "./player.ts";
import { stepRate } from "./protocol.ts";
import type { Survey } from "./protocol.ts";
import { spotsOf } from "./spots.ts";
import type { Spot } from "./spots.ts";

/** The timeline's seconds, for an effect that has not ended by then. */
const longest = 12;
/** Seconds of nothing after an effect has ended, before it plays again. */
const pause = 0.4;
/** In particles times steps. It keeps the survey of a heavy effect short. */
const mostWork = 8_000_000;

interface Moment {
    time: number;
    live: number;
    spots: Spot[];
}

/** Looks grow rarer with time, since a burst is over soon and a stream changes little. */
function watch(player: Player, take: Take, seconds: number): Moment[] {
    const moments: Moment[] = [];
    player.start(take);
    for (let step = 0, work = 0; step < seconds * stepRate && work < mostWork;) {
        const steps = Math.min(1 + Math.floor(step / 10), seconds * stepRate - step, 20);
        step += steps;
        player.goTo(step / stepRate);
        const spots = spotsOf(player.drawList());
        for (const spot of spots) spot.count *= steps;
        moments.push({ time: player.time, live: player.live, spots });
        work += steps * player.live;
        if (player.hasEnded) break;
    }
    return moments;
}

/** The first moment at which nearly the most shows, and has spread. */
function bestTimeOf(moments: readonly Moment[], earliest: number): number {
    const scores = moments.map(({ time, spots }, index) => {
        const span = time - (moments[index - 1]?.time ?? 0);
        const score = (spot: Spot): number =>
            weightOf(spot) * (spot.position.length() + spot.width);
        return time < earliest ? -1 : spots.reduce((sum, spot) => sum + score(spot), 0) / span;
    });
    const enough = 0.8 * Math.max(...scores);
    return moments[scores.findIndex((score) => score >= enough)]?.time ?? 0;
}

/** Plays a take ahead, and leaves the player empty. */
export function survey(player: Player, take: Take): Survey {
    const moments = watch(player, take, longest);
    const length = player.hasEnded ? player.time + pause : longest;
    // An endless effect is not shown at its very start, where an edit with no prewarm has nothing.
    const earliest = player.hasEnded ? 0 : Math.min(1, player.time);
    player.start(undefined);
    return {
        length,
        bestTime: bestTimeOf(moments, earliest),
        population: moments.map(({ time, live }) => [time, live]),
        framing: frame(
            moments.flatMap(({ spots }) => spots),
            take.effect.dimensions === 2,
        ),
    };
}

/** The reach of a motion that suits the size of the effect's particles. */
export function reachFor(player: Player, effect: Effect): number {
    const spots = watch(player, { effect, reach: 1 }, 0.25).flatMap((moment) => moment.spots);
    player.start(undefined);
    return (
        3.5 * spots.reduce((most, spot) => Math.max(most, spot.inPixels ? 0 : spot.width), 0) || 1
    );
}
