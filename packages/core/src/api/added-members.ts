/**
 * Marks the members that a type gained after it was first released. Code that reads such a member sees it as required,
 * so `estimate.cutOff` is a number, and yet a program that builds the value by hand may leave the member out. An
 * optional member would allow only the second. The trick is that the compiler treats a member of a union in this way if
 * the other side of the union has only an index signature. `MembersOf` turns that union back into an object type, which
 * interfaces can extend. test/releases checks both reading and building.
 */
export type Added<Members extends object> = MembersOf<Members | Record<string, never>>;

/** @ts-ignore The compiler cannot prove that every `Union` can be extended, but those from `Added` can be. */
interface MembersOf<Union extends object> extends Union {}
