# Trains and scores every row of both papers' tables, and prints them.
# From the repository's root: make -f recipe/papers.mk CORPORA=… WORK=…
# A stopped run goes on with the rows that are missing. docs/papers.md has the rest.

$(foreach name,CORPORA WORK,$(if $($(name)),,$(error Set $(name))))

ZHUANMING ?= node dist/node/cli.js
WITH_BERT = dfm dfm-no-lstm dfm-no-attention dfm-no-dcnn
ARCHS ?= $(WITH_BERT) dfm-no-bert dfm-no-bert-no-attention blstm-am blstm lstm-am lstm
RESUME_SEEDS ?= 1 2 3
MSRA_SEEDS ?= 1
# Left empty, these are the trainer's own choice.
RESUME_EPOCHS ?=
MSRA_EPOCHS ?=
THREADS ?=
# More options for `zhuanming train`.
TRAIN_FLAGS ?=

# Chosen with `blstm` on Resume's dev split.
RESUME_WITHOUT_BERT = --learning-rate 0.003 --dropout 0.6 --weight-decay 0

TSX = node --import tsx
# A row's files are WORK/CORPUS/ARCH.SEED.safetensors and .json.
results = $(foreach seed,$(2),$(foreach arch,$(ARCHS),$(WORK)/$(1)/$(arch).$(seed).json))
train = mkdir -p $(@D) && $(ZHUANMING) train $(CORPORA)/$(1)/train.jsonl.gz --out $@ $(3) \
	--arch $(basename $*) --seed $(subst .,,$(suffix $*)) --backbone base --cache $(WORK)/features \
	$(if $(2),--epochs $(2)) $(if $(THREADS),--threads $(THREADS)) $(TRAIN_FLAGS)

.SECONDARY:
.PHONY: all resume msra tables
all: resume msra
resume: $(call results,resume,$(RESUME_SEEDS))
msra: $(call results,msra,$(MSRA_SEEDS))
all tables:
	@$(TSX) recipe/papers-tables.ts $(WORK)

$(WORK)/resume/%.safetensors:
	$(call train,resume,$(RESUME_EPOCHS),$(if $(filter $(basename $*),$(WITH_BERT)),,$(RESUME_WITHOUT_BERT))) \
		--dev $(CORPORA)/resume/dev.jsonl.gz

$(WORK)/msra/%.safetensors:
	$(call train,msra,$(MSRA_EPOCHS))

# A file gets its name only once it is whole.
$(WORK)/%.json: $(WORK)/%.safetensors
	$(ZHUANMING) eval $(CORPORA)/$(*D)/test.jsonl.gz --model $< --backbone base --json > $@.part && mv $@.part $@

# One row has BERT read a corpus, and under -j the others wait for its features.
heads = $(foreach seed,$(2),$(foreach arch,$(filter $(WITH_BERT),$(ARCHS)),$(WORK)/$(1)/$(arch).$(seed).safetensors))
after_first = $(if $(word 2,$(1)),$(eval $(filter-out $(firstword $(1)),$(1)): | $(firstword $(1))))
$(call after_first,$(call heads,resume,$(RESUME_SEEDS)))
$(call after_first,$(call heads,msra,$(MSRA_SEEDS)))
