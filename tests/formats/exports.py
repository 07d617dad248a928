"""One chain, as Storm and PRISM export it."""

# A link that loses a message one time in four, and then gives up one time in three.
STORM = "dtmc\n0 1 0.75\n0 2 0.25\n1 1 1\n2 0 2/3\n2 3 1/3\n3 3 1\n"
STORM_LABELS = "#DECLARATION\ninit deadlock sent over unused\n#END\n0 init\n1 sent over\n3 over deadlock\n"
PRISM = STORM.replace("dtmc", "# Transitions (DTMC)\n4 6")
PRISM_LABELS = '# Labels\n0="init" 1="deadlock" 2="over" 3="sent"\n0: 0\n1: 2 3\n3: 1 2\n'
ROWS = "4 6\n0 0.75:1 0.25:2\n1 1:1\n2 2/3:0 1/3:3\n3 1:3\n"
REWARDS = '# Reward structure "time"\n# State rewards\n4 1\n0 2\n\n# Transition rewards\n4 1\n0 1 5\n'
PEXP = f"{PRISM}\n# States\n(x)\n0:(0)\n1:(1)\n2:(2)\n3:(3)\n\n{PRISM_LABELS}\n{REWARDS}"
DRN = """// Exported by storm
@type: DTMC
@parameters

@reward_models
time energy
@nr_states
4
@nr_choices
4
@model
state 0 [1, 0] init
//[x=0]
\taction send [0, 2]
\t\t1 : 0.75
\t\t2 : 1/4
state 1 [0, 0] "sent" over
\taction 0
\t\t1 : 1
state 2 [1, 1]
\taction 0
\t\t0 : 2/3
\t\t3 : 1/3
state 3 [0, 0] deadlock over
\taction __NOLABEL__
\t\t3 : 1
"""
