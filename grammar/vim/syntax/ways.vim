" Colours for ways scripts. A test ties the word lists to the table of built-ins.
scriptencoding utf-8
if exists("b:current_syntax")
  finish
endif

" Of two rules that match at one place, the later wins.
syntax match waysFunction /\v<\K\k*\ze\(/
syntax match waysKeyword /\v\c<(and|anywhere|assert|avoid|by|check|closed|coeff|count|cube|distinct|divides|draw|edges|else|expand|explain|exponential|faces|for|formula|from|given|identical|if|implies|in|into|isomorphism|length|let|limit|list|mean|median|mod|move|not|nth|of|on|or|plane|prob|rank|recurrence|reflection|reflections|relabeling|relabelling|repeats|rotation|rotations|sample|seed|series|show|skip|stddev|symmetry|then|to|trace|up|using|values|variance|vertices|via|where|with|within|without)>/
syntax match waysFamily /\v\c<(bracelets|choose|coins|colorings|colourings|combinations|compositions|dice|distribute|functions|graphs|grids|groups|matchings|necklaces|numbers|orders|partitions|paths|perm|permutations|place|solutions|subgraphs|subsets|tilings|tours|trees|tuples|venn|words)>/
syntax match waysFunction /\v\c<(abs|adjacent|all|any|apart|ascents|avoids|before|bell|binomial|bipartite|box|boxes|catalan|ceil|chromatic|clique|columns|complement|complete|components|connected|contains|contents|cycle|cycles|cycletype|decimal|decreasing|degree|degrees|derangements|descents|diagonals|digits|digraph|divisors|dominating|ends|eulerian|exp|face|factorial|fib|first|fixed|floor|forest|gcd|graph|graph6|grid|has|highest|hypercube|increasing|independent|inversions|isomorphic|isqrt|it|last|lcm|log|lowest|matching|max|min|motzkin|moves|multinomial|neighbors|neighbours|nondecreasing|nonincreasing|occurrences|onto|opposite|pairs|palindrome|path|perfect|pos|product|random|reverse|rows|runs|shape|size|sorted|sqrt|star|starts|steps|stirling1|stirling2|suit|sum|sums|together|tree|triangles|turns|unique|value|wheel)>/
syntax match waysConstant /\v\c<(ace|aces|ans|bishop|bishops|club|clubs|composite|composites|consonant|consonants|deck|diamond|diamonds|dominoes|even|evens|false|head|heads|heart|hearts|integer|integers|jack|jacks|king|kings|knight|knights|lattice|leaper|odd|odds|pentominoes|petersen|prime|primes|queen|queens|rook|rooks|spade|spades|square|squares|stones|tail|tails|tetrominoes|trominoes|true|vowel|vowels|wazir)>/
syntax match waysNumber /\v\c<\d+(_\d+)*(\.\d+|[xd]\d+)?/
syntax match waysText /["“”][^"“”]*["“”]\?/
syntax match waysText /['‘’][^'‘’]*['‘’]\?/
syntax match waysComment /#.*/ contains=@Spell

highlight default link waysKeyword Keyword
highlight default link waysFamily Type
highlight default link waysFunction Function
highlight default link waysConstant Constant
highlight default link waysNumber Number
highlight default link waysText String
highlight default link waysComment Comment

let b:current_syntax = "ways"
