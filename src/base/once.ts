/** Puts work off until its result is first wanted, and then keeps that. */
export function once<Value>(work: () => Value): () => Value {
  let result: { value: Value } | undefined
  return () => {
    result ??= { value: work() }
    return result.value
  }
}
