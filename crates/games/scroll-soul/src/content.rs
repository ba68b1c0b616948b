//! What the ads say.

/// A headline, a body and a style.
pub(crate) const ADS: [[&str; 3]; 20] = [
    [
        "YOU ARE CLIMBER 1,000,000!",
        "Claim your complimentary ladder. Rungs sold separately.",
        "flashy",
    ],
    ["SPIN TO WIN A FLOOR", "Every spin wins! Most win nothing.", "flashy"],
    ["MEGA MAGMA SALE", "Everything must go. Everything is going.", "flashy"],
    ["Is something below you?", "Nine in ten climbers look down too late.", "scary"],
    ["Your knees are out of warranty", "We have been trying to reach them.", "scary"],
    ["Lonely ledges near you", "They only want someone to lean on them.", "cringe"],
    [
        "Someone has a crush on you",
        "It is gravity. Find out why you keep falling for it.",
        "cringe",
    ],
    [
        "Notice of unlicensed jumping",
        "The Office of Altitude requires form 27-UP.",
        "fake-official",
    ],
    ["We value your footing", "Accept all 412 trip hazards to continue.", "fake-official"],
    ["Please confirm you are not a rock", "Select every square that is on fire.", "fake-official"],
    ["SHOES CRITICALLY WARM", "Install SoleCooler before it is too late!", "alarm"],
    ["JUMP STORAGE 99% FULL", "Delete old jumps now to keep jumping.", "alarm"],
    ["Have you tried stopping?", "Hot stone therapy is closer than you think.", "chill"],
    ["Breathe in. Let go.", "Ten minutes of soothing bubbling, free today.", "chill"],
    ["A duke has left you a staircase", "Send three small steps to release it.", "spam"],
    ["Local goat shares climbing secret", "Number seven made a mountain cry.", "spam"],
    ["Re: Re: Fwd: your descent", "Your parcel of cinders could not be delivered.", "spam"],
    ["UNLOCK DOUBLE JUMP", "Only 4,999 gems! Second jump may be downward.", "gaming"],
    ["Only 1% can close this ad", "Are you a genius? Prove it!", "gaming"],
    ["Lava Pass: Season 9", "Sixty tiers of rewards. All of them orange.", "gaming"],
];
