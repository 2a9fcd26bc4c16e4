pragma solidity >=0.7.0 <0.9.0;

contract Proposals {
    struct Proposal {
        string text;
        uint256 expiry;
        uint256 ayes;
        uint256 noes;
        bool decided;
        bool passed;
    }

    Proposal[] public proposals;
    mapping(uint256 => mapping(address => bool)) public hasVoted;

    function propose(string calldata text) external {
        proposals.push(Proposal(text, block.timestamp + 3 days, 0, 0, false, false));
    }

    function support(uint256 id, bool inFavour) external {
        Proposal storage proposal = proposals[id];
        require(!proposal.decided && !hasVoted[id][msg.sender]);
        hasVoted[id][msg.sender] = true;
        if (inFavour) proposal.ayes++;
        else proposal.noes++;
    }

    function decide(uint256 id) external {
        Proposal storage proposal = proposals[id];
        require(block.timestamp >= proposal.expiry && !proposal.decided);
        proposal.decided = true;
        proposal.passed = proposal.ayes > proposal.noes;
    }
}
