/** Gathers the calls of one turn of the event loop, and those made while a batch runs, into one call of `run`. */
export function batched<In, Out>(run: (inputs: In[]) => Promise<Out[]>): (input: In) => Promise<Out> {
  let open: { inputs: In[]; results: Promise<Out[]> } | undefined
  let previous: Promise<unknown> = Promise.resolve()
  return async input => {
    if (!open) {
      const inputs: In[] = []
      const results = previous
        .then(() => new Promise(resolve => setImmediate(resolve)))
        .then(() => {
          open = undefined
          return run(inputs)
        })
      previous = results.then(nothing, nothing)
      open = { inputs, results }
    }
    const { inputs, results } = open
    const index = inputs.push(input) - 1
    return (await results)[index] as Out
  }
}

function nothing(): void {}
