/**
 * Members that a type gained after it was first released. They read as if they were required, so `estimate.cutOff` is a
 * number, and yet a value that a program builds by hand may leave them out. An optional member would do only the second.
 *
 * The compiler treats a member of a union in just this way if the other side of the union has only an index signature.
 * `MembersOf` turns that union back into an object type, which interfaces can extend. test/releases holds both halves.
 */
export type Added<Members extends object> = MembersOf<Members | Record<string, never>>;

/** @ts-ignore The compiler cannot prove this for every `Union`, and `Added` supplies only unions for which it holds. */
interface MembersOf<Union extends object> extends Union {}
