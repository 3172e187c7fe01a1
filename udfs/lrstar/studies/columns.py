"""The names of the result columns. Users' scripts and stored workbooks depend on them."""

EFFECT_COLUMNS = ("effect", "effect_se", "effect_df")
RESULT_COLUMNS = ("result", "result_lower", "result_upper")
PREDICTION_COLUMNS = ("prediction_lower", "prediction_upper")
STAR_COLUMNS = (
    "h1_star",
    "statistic",
    "p_one_sided",
    "p_two_sided",
    "log_lrstar",
    "lrstar",
    "posterior_star",
    "decision_star",
)
FIXED_COLUMNS = ("log_lr12", "lr12", "posterior", "decision", "evidence")
_EVIDENCE = (*STAR_COLUMNS, *FIXED_COLUMNS, "method", "status")

POOL_COLUMNS = ("model", "studies", "q", "i2", "tau2")  # before the others, in a pooled row
COLUMNS = (*EFFECT_COLUMNS, *RESULT_COLUMNS, *PREDICTION_COLUMNS, *_EVIDENCE)  # of files and frames
# LR_TABLE and LR_POOL spill only these, since stored workbooks have cells beside them.
SPILLED_COLUMNS = (*EFFECT_COLUMNS, *_EVIDENCE)
# These come only when the setting `results` names them.
EXTRA_COLUMNS = (
    "study",
    "measure",
    "effect_lower",
    "effect_upper",
    "weight_common",
    "weight_random",
    "c_used",  # c, whether typed, read from a column or left to its default
    "is_ratio",  # 1 where results belong on a log axis, else 0
    "pool_number",  # from 1, in the order of the pooled rows
    "pool_name",  # its outcome and groups
    "sheet_row",  # in LR_TABLE alone, whose results then close up under their header
)
