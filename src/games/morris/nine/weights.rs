//! The weights of `evaluation`, as `scripts/morris` printed them. A row's first is for a count of 0.

#[rustfmt::skip]
pub static TUNED: super::evaluation::Weights = [
    // In the phase "opening":
    0, -150, -300, -450, -600, -750, -900, // the mover has 3 discs, against 3 to 9
    150, 0, -150, -300, -450, -600, -750, // the mover has 4 discs, against 3 to 9
    300, 150, 0, -150, -300, -450, -600, // the mover has 5 discs, against 3 to 9
    450, 300, 150, 0, -150, -300, -450, // the mover has 6 discs, against 3 to 9
    600, 450, 300, 150, 0, -150, -300, // the mover has 7 discs, against 3 to 9
    750, 600, 450, 300, 150, -9, -139, // the mover has 8 discs, against 3 to 9
    900, 750, 600, 450, 300, 145, -1, // the mover has 9 discs, against 3 to 9
    -11, 7, // whether the mover places last
    -19, -82, -70, -61, -35, -19, -3, 8, 23, 40, 47, 56, 84, 26, 1, 0, // mover: slides
    -4, 0, 0, 0, // mover: points that close a mill next move
    -4, 0, 0, // mover: of those, points that the other side cannot fill
    -4, 0, // mover: of those, points next to a mill
    -4, 0, 0, 0, // mover: pairs with an empty third point
    102, 16, -79, -45, // mover: pairs that the other side blocks
    10, 0, 0, -15, 0, 0, 0, 0, // mover: discs in mills
    -9, -17, 21, // mover: discs that can safely open a mill
    -28, -6, 9, 19, 2, // mover: crossings
    31, 22, -1, -19, -37, 0, 0, // mover: corners
    -5, 10, 11, 2, 4, 4, -1, -7, -7, -16, // mover: empty points that only this side is near
    -19, 7, -2, 2, 7, 0, 0, 0, 0, // mover: discs that can slide
    0, 46, 71, 58, 42, 24, 11, -4, -19, -32, -40, -51, -68, -40, -3, 0, // other: slides
    48, 43, 2, -98, // other: points that close a mill next move
    -21, 22, -5, // other: of those, points that the other side cannot fill
    -17, 12, // other: of those, points next to a mill
    48, 43, 2, -98, // other: pairs with an empty third point
    -100, -4, 98, 2, // other: pairs that the other side blocks
    -17, 0, 0, 13, 0, 0, 0, 0, // other: discs in mills
    0, 22, -26, // other: discs that can safely open a mill
    43, 13, -9, -32, -19, // other: crossings
    -34, -26, -3, 18, 40, 0, 0, // other: corners
    -4, 2, 7, 1, -5, -9, -2, -2, -1, 9, // other: empty points that only this side is near
    0, -2, 7, 3, -12, 0, 0, 0, 0, // other: discs that can slide
    // In the phase "mid-placing":
    0, -150, -300, -450, -600, -750, -900, // the mover has 3 discs, against 3 to 9
    150, 0, -150, -300, -450, -600, -750, // the mover has 4 discs, against 3 to 9
    300, 150, 0, -150, -300, -450, -600, // the mover has 5 discs, against 3 to 9
    450, 300, 150, 0, -154, -304, -443, // the mover has 6 discs, against 3 to 9
    600, 450, 300, 155, 8, -188, -310, // the mover has 7 discs, against 3 to 9
    750, 600, 450, 300, 178, -5, -154, // the mover has 8 discs, against 3 to 9
    900, 750, 600, 450, 316, 149, -7, // the mover has 9 discs, against 3 to 9
    -30, 21, // whether the mover places last
    -27, -110, -150, -107, -77, -44, -16, 6, 29, 48, 72, 92, 119, 115, 31, 10, // mover: slides
    -10, 0, 0, 0, // mover: points that close a mill next move
    -10, 0, 0, // mover: of those, points that the other side cannot fill
    -10, 0, // mover: of those, points next to a mill
    -10, 0, 0, 0, // mover: pairs with an empty third point
    110, 38, -37, -121, // mover: pairs that the other side blocks
    3, 0, 0, -28, 0, 6, 10, 0, // mover: discs in mills
    -34, -6, 30, // mover: discs that can safely open a mill
    -13, 9, 18, 6, -29, // mover: crossings
    56, 23, -10, -23, -32, -24, -1, // mover: corners
    -12, -7, 2, 5, 6, 4, 2, -2, -2, -5, // mover: empty points that only this side is near
    -27, -62, -4, 7, 14, 26, 36, 0, 0, // mover: discs that can slide
    0, 19, 146, 167, 90, 56, 27, 6, -19, -38, -62, -82, -98, -105, -91, -27, // other: slides
    59, 43, -14, -97, // other: points that close a mill next move
    4, 37, -50, // other: of those, points that the other side cannot fill
    -27, 17, // other: of those, points next to a mill
    59, 43, -14, -97, // other: pairs with an empty third point
    -129, -47, 34, 133, // other: pairs that the other side blocks
    -8, 0, 0, 25, 0, -18, -14, 7, // other: discs in mills
    33, -4, -38, // other: discs that can safely open a mill
    31, 1, -19, -17, -6, // other: crossings
    -70, -35, -9, 13, 33, 30, 29, // other: corners
    6, 3, -6, -10, -12, -5, -6, 0, 6, 13, // other: empty points that only this side is near
    0, 47, 27, 12, 2, -18, -33, -47, 0, // other: discs that can slide
    // In the phase "end of placing":
    0, -150, -300, -450, -600, -750, -900, // the mover has 3 discs, against 3 to 9
    146, 0, -150, -300, -450, -600, -750, // the mover has 4 discs, against 3 to 9
    300, 150, 0, -152, -300, -456, -603, // the mover has 5 discs, against 3 to 9
    450, 300, 150, -2, -171, -331, -480, // the mover has 6 discs, against 3 to 9
    600, 450, 300, 166, -3, -183, -310, // the mover has 7 discs, against 3 to 9
    750, 600, 451, 316, 191, -6, -146, // the mover has 8 discs, against 3 to 9
    900, 750, 600, 485, 334, 146, -10, // the mover has 9 discs, against 3 to 9
    -56, 41, // whether the mover places last
    -94, -103, -132, -98, -78, -56, -32, -6, 18, 46, 63, 102, 141, 127, 57, 29, // mover: slides
    -15, 0, 0, 0, // mover: points that close a mill next move
    -15, 0, 0, // mover: of those, points that the other side cannot fill
    -15, 0, // mover: of those, points next to a mill
    -15, 0, 0, 0, // mover: pairs with an empty third point
    82, 22, -33, -86, // mover: pairs that the other side blocks
    -45, 0, 0, -43, 0, -5, 39, 40, // mover: discs in mills
    -70, -9, 63, // mover: discs that can safely open a mill
    -16, 10, 18, 12, -39, // mover: crossings
    123, 48, -7, -40, -54, -53, -31, // mover: corners
    -62, -49, -19, -17, -3, -2, 6, 3, 38, 89, // mover: empty points that only this side is near
    -94, -126, -38, 5, 39, 53, 48, 64, 34, // mover: discs that can slide
    8, 51, 63, 101, 77, 51, 24, 6, -14, -30, -44, -65, -66, -122, -36, -19, // other: slides
    94, 52, -24, -138, // other: points that close a mill next move
    10, 33, -58, // other: of those, points that the other side cannot fill
    -46, 31, // other: of those, points next to a mill
    94, 52, -24, -138, // other: pairs with an empty third point
    -99, -34, 25, 94, // other: pairs that the other side blocks
    42, 0, 0, 40, 0, -11, -34, -52, // other: discs in mills
    60, 4, -79, // other: discs that can safely open a mill
    37, 0, -20, -29, -4, // other: crossings
    -146, -77, -14, 29, 53, 78, 61, // other: corners
    9, 3, 3, 4, 0, 2, 0, 2, 13, -51, // other: empty points that only this side is near
    8, 144, 77, 22, -11, -32, -53, -69, -101, // other: discs that can slide
    // In the phase "sliding":
    0, -150, -300, -450, -600, -750, -900, // the mover has 3 discs, against 3 to 9
    150, 102, 148, 48, -420, -779, -807, // the mover has 4 discs, against 3 to 9
    300, 3, 76, -2, -400, -849, -853, // the mover has 5 discs, against 3 to 9
    450, 65, 122, 43, -218, -665, -823, // the mover has 6 discs, against 3 to 9
    600, 421, 351, 244, 12, -312, -526, // the mover has 7 discs, against 3 to 9
    750, 667, 750, 599, 291, -2, -280, // the mover has 8 discs, against 3 to 9
    900, 764, 740, 730, 497, 267, -17, // the mover has 9 discs, against 3 to 9
    -13, 0, // whether the mover places last
    0, -154, -76, -47, -23, -20, -18, -15, 0, 15, 33, 35, 47, 59, 69, 81, // mover: slides
    -13, 0, 0, 0, // mover: points that close a mill next move
    -13, 0, 0, // mover: of those, points that the other side cannot fill
    -13, 0, // mover: of those, points next to a mill
    -8, -23, -18, 35, // mover: pairs with an empty third point
    51, 19, -21, -62, // mover: pairs that the other side blocks
    130, 0, 0, -4, 0, -32, 0, -106, // mover: discs in mills
    -192, 88, 91, // mover: discs that can safely open a mill
    -23, -9, -3, 1, 21, // mover: crossings
    14, 18, 7, -2, -10, -16, -24, // mover: corners
    -52, -40, -19, 13, 34, 35, 27, 11, -2, -21, // mover: empty points that only this side is near
    0, -205, -111, -20, 21, 41, 57, 78, 126, // mover: discs that can slide
    7, -15, -16, -26, -28, -20, -8, -5, -4, 0, 1, 9, 12, 15, 29, 36, // other: slides
    147, 105, -56, -209, // other: points that close a mill next move
    138, -104, -47, // other: of those, points that the other side cannot fill
    -26, 13, // other: of those, points next to a mill
    -33, -9, 8, 21, // other: pairs with an empty third point
    -77, -33, 22, 76, // other: pairs that the other side blocks
    -202, 0, 0, -61, 0, 38, 21, 191, // other: discs in mills
    129, -9, -133, // other: discs that can safely open a mill
    35, 14, -3, -19, -41, // other: crossings
    -116, -46, -15, 14, 37, 55, 59, // other: corners
    51, 35, 10, -26, -42, -37, -17, -3, 8, 9, // other: empty points that only this side is near
    7, 219, 115, 23, -21, -41, -64, -101, -150, // other: discs that can slide
    // In the phase "the mover flies":
    -122, -134, -106, -178, -754, -921, -952, // the mover has 3 discs, against 3 to 9
    150, 0, -150, -300, -450, -600, -750, // the mover has 4 discs, against 3 to 9
    300, 150, 0, -150, -300, -450, -600, // the mover has 5 discs, against 3 to 9
    450, 300, 150, 0, -150, -300, -450, // the mover has 6 discs, against 3 to 9
    600, 450, 300, 150, 0, -150, -300, // the mover has 7 discs, against 3 to 9
    750, 600, 450, 300, 150, 0, -150, // the mover has 8 discs, against 3 to 9
    900, 750, 600, 450, 300, 150, 0, // the mover has 9 discs, against 3 to 9
    -18, 0, // whether the mover places last
    -29, -26, -15, -6, -1, 2, 5, 9, 9, 12, 13, 7, 3, 0, 0, 0, // mover: slides
    -18, 0, 0, 0, // mover: points that close a mill next move
    -18, 0, 0, // mover: of those, points that the other side cannot fill
    -18, 0, // mover: of those, points next to a mill
    -18, 0, 0, 0, // mover: pairs with an empty third point
    -37, -20, 40, 0, // mover: pairs that the other side blocks
    -31, 0, 0, 14, 0, 0, 0, 0, // mover: discs in mills
    -1, -8, -9, // mover: discs that can safely open a mill
    -1, -4, -11, -3, 0, // mover: crossings
    -9, -5, -2, -2, 0, 0, 0, // mover: corners
    1, -3, -4, -1, -1, 1, 3, -1, -2, -10, // mover: empty points that only this side is near
    -29, 0, 6, 6, 0, 0, 0, 0, 0, // mover: discs that can slide
    1, -1, -55, 17, 5, 6, 14, 12, 9, 4, 2, 0, -1, -6, -5, -19, // other: slides
    191, 172, -379, -2, // other: points that close a mill next move
    126, 108, -252, // other: of those, points that the other side cannot fill
    11, -28, // other: of those, points next to a mill
    2, -4, -7, -8, // other: pairs with an empty third point
    10, 4, -7, -25, // other: pairs that the other side blocks
    -46, 0, 0, -67, 0, 43, 44, 8, // other: discs in mills
    -13, -1, -4, // other: discs that can safely open a mill
    -3, -6, -4, -4, 0, // other: crossings
    -3, -4, -6, -9, -4, 3, 6, // other: corners
    0, -7, 34, -14, -14, -1, -6, -4, -2, -3, // other: empty points that only this side is near
    1, -10, 14, 29, 21, 18, 13, -47, -57, // other: discs that can slide
    // In the phase "the other flies":
    0, -150, -300, -450, -600, -750, -900, // the mover has 3 discs, against 3 to 9
    141, 0, -150, -300, -450, -600, -750, // the mover has 4 discs, against 3 to 9
    118, 150, 0, -150, -300, -450, -600, // the mover has 5 discs, against 3 to 9
    205, 300, 150, 0, -150, -300, -450, // the mover has 6 discs, against 3 to 9
    782, 450, 300, 150, 0, -150, -300, // the mover has 7 discs, against 3 to 9
    948, 600, 450, 300, 150, 0, -150, // the mover has 8 discs, against 3 to 9
    942, 750, 600, 450, 300, 150, 0, // the mover has 9 discs, against 3 to 9
    -14, 0, // whether the mover places last
    0, 0, -9, -9, -10, -9, -5, -5, -3, -1, 0, 4, 1, 3, 13, 16, // mover: slides
    -14, 0, 0, 0, // mover: points that close a mill next move
    -14, 0, 0, // mover: of those, points that the other side cannot fill
    -14, 0, // mover: of those, points next to a mill
    -5, -3, -2, -3, // mover: pairs with an empty third point
    -13, -9, -3, 12, // mover: pairs that the other side blocks
    27, 0, 0, 63, 0, -44, -56, -5, // mover: discs in mills
    5, -9, -10, // mover: discs that can safely open a mill
    -5, -4, -2, -2, 0, // mover: crossings
    -1, -3, -2, 0, -2, -5, -2, // mover: corners
    -1, -2, -3, -3, 1, -1, -1, -1, -1, -3, // mover: empty points that only this side is near
    0, -2, -17, -11, -9, -7, 2, -4, 34, // mover: discs that can slide
    8, 9, 4, 4, 1, 1, -1, -2, -5, -8, -12, -9, -2, 0, 0, 0, // other: slides
    0, -4, -10, 0, // other: points that close a mill next move
    -4, -10, 0, // other: of those, points that the other side cannot fill
    -14, 0, // other: of those, points next to a mill
    0, -4, -10, 0, // other: pairs with an empty third point
    -1, -1, -11, 0, // other: pairs that the other side blocks
    -19, 0, 0, 5, 0, 0, 0, 0, // other: discs in mills
    -22, -2, 10, // other: discs that can safely open a mill
    -5, -4, -2, -3, 0, // other: crossings
    -1, -3, -5, -5, 0, 0, 0, // other: corners
    -4, -3, -2, -2, -1, -1, 1, 0, -1, -1, // other: empty points that only this side is near
    8, -6, -7, -8, 0, 0, 0, 0, 0, // other: discs that can slide
];
