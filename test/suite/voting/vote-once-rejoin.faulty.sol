pragma solidity >=0.7.0 <0.9.0;

contract ClubPoll {
    struct Member {
        bool joined;
        bool voted;
        bytes32 nickname;
    }

    mapping(address => Member) public members;
    uint256[3] public tally;

    function join(bytes32 nickname) external {
        members[msg.sender] = Member(true, false, nickname);
    }

    function vote(uint8 option) external {
        Member storage member = members[msg.sender];
        require(member.joined && !member.voted);
        member.voted = true;
        tally[option] += 1;
    }
}
