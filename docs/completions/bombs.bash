_bombs() {
  local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} words=
  [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}
  [[ $cur == = ]] && cur=
  case ${COMP_WORDS[1]} in
  blasto)
    case $prev in
    --size) words='' ;;
    --color) words='auto always never' ;;
    *) [[ $cur == -* ]] && words='--size --summary --animate --example --color --help' ;;
    esac ;;
  resume)
    case $prev in
    --color) words='auto always never' ;;
    --expect) words='won lost quit playing' ;;
    *) [[ $cur == -* ]] && words='--quick --screen-reader --json --color --expect --strict --last --help' ;;
    esac ;;
  replay)
    case $prev in
    --color) words='auto always never' ;;
    *) [[ $cur == -* ]] && words='--quick --screen-reader --json --color --summary --help' ;;
    esac ;;
  scores)
    case $prev in
    *) words='--help' ;;
    esac ;;
  solve)
    case $prev in
    --bombs) words='' ;;
    --legend) words='' ;;
    --color) words='auto always never' ;;
    *) [[ $cur == -* ]] && words='--bombs --legend --json --color --help' ;;
    esac ;;
  deal)
    case $prev in
    --level) words='beginner intermediate expert' ;;
    --size) words='' ;;
    --bombs) words='' ;;
    --rules) words='classic modern' ;;
    --first) words='any safe open' ;;
    --seed) words='' ;;
    --count) words='' ;;
    --start) words='' ;;
    --format) words='text tatham mbf' ;;
    --output) words='' ;;
    *) words='--level --size --bombs --rules --first --no-guess --seed --count --start --format --output --help' ;;
    esac ;;
  autoplay)
    case $prev in
    --level) words='beginner intermediate expert' ;;
    --size) words='' ;;
    --bombs) words='' ;;
    --rules) words='classic modern' ;;
    --first) words='any safe open' ;;
    --seed) words='' ;;
    --games) words='' ;;
    --jobs) words='' ;;
    *) words='--level --size --bombs --rules --first --no-guess --seed --games --jobs --json --help' ;;
    esac ;;
  check)
    case $prev in
    --class) words='' ;;
    --out) words='' ;;
    --out-of) words='' ;;
    --weights) words='' ;;
    --size) words='' ;;
    --bombs) words='' ;;
    --seed) words='' ;;
    --run) words='' ;;
    --write-cases) words='' ;;
    *) [[ $cur == -* ]] && words='--class --out --out-of --weights --size --bombs --play --seed --blasto --run --unconfined --csv --json --write-cases --help' ;;
    esac ;;
  handback)
    case $prev in
    --column) words='' ;;
    --replace) words='' ;;
    *) [[ $cur == -* ]] && words='--column --replace --help' ;;
    esac ;;
  *)
    case $prev in
    --level) words='beginner intermediate expert' ;;
    --size) words='' ;;
    --bombs) words='' ;;
    --rules) words='classic modern' ;;
    --first) words='any safe open' ;;
    --seed) words='' ;;
    --board) words='' ;;
    --legend) words='' ;;
    --record) words='' ;;
    --color) words='auto always never' ;;
    --expect) words='won lost quit playing' ;;
    --games) words='' ;;
    *) words='--level --size --bombs --rules --first --no-guess --seed --board --legend --record --quick --screen-reader --json --color --expect --strict --last --games --version --help' ;;
    esac ;;
  esac
  [[ $COMP_CWORD == 1 && $cur != -* ]] && words='blasto resume replay scores solve deal autoplay check handback'
  COMPREPLY=($(compgen -W "$words" -- "$cur"))
}
complete -o default -F _bombs bombs
