# What a reviewer would write in place of `lrstar batch` on a Cochrane data package: each row's
# effect and LR*, and both models for each analysis. It writes two CSV files, which is the
# quickest that R can do: no workbook, summary, forest plots or leaving out of studies.
suppressMessages(library(metafor))
paths <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(unz(paths[1], "data-rows.csv"))
settings <- read.csv(unz(paths[1], "overall-estimates-and-settings.csv"))
key <- function(table) paste(table$Analysis.group, table$Analysis.number)
measures <- c("Risk Ratio" = "RR", "Odds Ratio" = "OR", "Mean Difference" = "MD")
rows$measure <- measures[settings$Effect.measure[match(key(rows), key(settings))]]

evidence <- function(effect, se, df, measure) {
  t <- effect / se
  reach <- qt(0.975, df) * se
  back <- function(values) ifelse(measure == "MD", values, exp(values))
  log_lrstar <- dt(t + abs(t), df, log = TRUE) - dt(t - abs(t), df, log = TRUE)
  data.frame(
    effect, se, df, result = back(effect), lower = back(effect - reach),
    upper = back(effect + reach), t, p_one_sided = pt(t, df), p_two_sided = 2 * pt(-abs(t), df),
    log_lrstar, lrstar = exp(log_lrstar), posterior = plogis(log_lrstar),
    decision = ifelse(log_lrstar > 0, "below", "above")
  )
}

# escalc is called once for each measure, and only the models are in the loop.
for (kind in unique(rows$measure)) {
  own <- rows$measure == kind
  effects <- with(rows[own, ], if (kind == "MD") {
    escalc(kind, m1i = Experimental.mean, sd1i = Experimental.SD, n1i = Experimental.N,
           m2i = Control.mean, sd2i = Control.SD, n2i = Control.N)
  } else {
    escalc(kind, ai = Experimental.cases, n1i = Experimental.N,
           ci = Control.cases, n2i = Control.N, drop00 = TRUE)
  })
  rows[own, c("yi", "vi")] <- effects[c("yi", "vi")]
}

numbers <- function(fit) c(fit$beta[1], fit$se, fit$k, fit$QE, fit$I2, fit$tau2)
analyses <- Filter(function(each) any(!is.na(each$yi)), split(rows, key(rows)))
fits <- suppressWarnings(lapply(analyses, function(each) {
  common <- with(each, if (measure[1] == "MD") {
    rma(yi, vi, method = "EE")
  } else {
    rma.mh(ai = Experimental.cases, n1i = Experimental.N, ci = Control.cases, n2i = Control.N,
           measure = measure[1])
  })
  random <- if (sum(!is.na(each$yi)) > 1) rma(each$yi, each$vi, method = "DL", test = "knha")
  rbind(numbers(common), if (is.null(random)) NA else numbers(random))
}))

pooled <- setNames(data.frame(do.call(rbind, fits)), c("yi", "se", "k", "q", "i2", "tau2"))
model <- rep(c("common", "random"), length(fits))
measure <- rep(sapply(analyses, function(each) each$measure[1]), each = 2)
pooled <- data.frame(
  analysis = rep(names(fits), each = 2), model, pooled[3:6],
  evidence(pooled$yi, pooled$se, ifelse(model == "common", Inf, pooled$k - 1), unname(measure))
)
write.csv(cbind(rows, evidence(rows$yi, sqrt(rows$vi), Inf, rows$measure)), paths[2])
write.csv(pooled, sub("csv$", "pooled.csv", paths[2]))
