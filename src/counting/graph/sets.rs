//! Disjoint sets that can be joined: union-find, with path halving.

#[derive(Clone)]
pub(super) struct Sets {
    parents: Vec<usize>,
    /// How many sets there are.
    pub count: usize,
}

impl Sets {
    /// Each number below `count`, alone.
    pub fn new(count: usize) -> Sets {
        Sets {
            parents: (0..count).collect(),
            count,
        }
    }

    /// The least number in the same set.
    pub fn leader(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    /// Says whether the two were apart until now.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.leader(a);
        let b = self.leader(b);
        if a == b {
            return false;
        }
        self.parents[a.max(b)] = a.min(b);
        self.count -= 1;
        true
    }

    /// For each number, its set. Sets are numbered from 0, as they first come.
    pub fn numbered(mut self) -> Vec<usize> {
        let mut numbers: Vec<usize> = Vec::with_capacity(self.parents.len());
        let mut sets = 0;
        for item in 0..self.parents.len() {
            let leader = self.leader(item);
            if leader == item {
                numbers.push(sets);
                sets += 1;
            } else {
                numbers.push(numbers[leader]);
            }
        }
        numbers
    }
}
