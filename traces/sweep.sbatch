#!/bin/sh
#SBATCH --job-name=allot-sweep
#SBATCH --array=1-4
#SBATCH --output=sweep-%a.log
allot compare traces/mixed.jsonl -L traces/machine.yaml \
    -P first,lonode,hinode --queue fcfs,easy,conservative \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --output "shard-$SLURM_ARRAY_TASK_ID.json"
