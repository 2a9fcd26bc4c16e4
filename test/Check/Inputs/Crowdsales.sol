pragma solidity ^0.8.20;

interface Token {
    function balanceOf(address) external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

/// The organiser chooses whether a campaign that fails is refunded.
contract Flexible {
    struct Campaign {
        address organiser;
        uint256 goal;
        uint256 raised;
        uint256 deadline;
        bool keepsAll;
        bool collected;
    }

    address owner = msg.sender;
    Campaign[] campaigns;
    mapping(uint256 => mapping(address => uint256)) given;

    function open(uint256 goal, uint32 duration, bool keepsAll) external {
        campaigns.push(Campaign(msg.sender, goal, 0, block.timestamp + duration, keepsAll, false));
    }

    function give(uint256 id) external payable {
        require(block.timestamp < campaigns[id].deadline && msg.sender != campaigns[id].organiser);
        campaigns[id].raised += msg.value;
        given[id][msg.sender] += msg.value;
    }

    function collect(uint256 id) external {
        Campaign storage campaign = campaigns[id];
        require(msg.sender == campaign.organiser && block.timestamp >= campaign.deadline && !campaign.collected);
        require(campaign.keepsAll || campaign.raised >= campaign.goal);
        campaign.collected = true;
        payable(msg.sender).transfer(campaign.raised);
    }

    function takeBack(uint256 id) external {
        Campaign storage campaign = campaigns[id];
        require(block.timestamp >= campaign.deadline);
        require(!campaign.keepsAll);
        require(campaign.raised < campaign.goal);
        uint256 amount = given[id][msg.sender];
        given[id][msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function rescue(Token token) external {
        require(msg.sender == owner);
        require(token.transfer(owner, token.balanceOf(address(this))));
    }
}

/// The end of the rewards is no deadline for staking.
contract Staking {
    Token token;
    address owner = msg.sender;
    uint256 rate;
    uint256 rewardsEnd = block.timestamp + 7 days;
    uint256 updatedAt = block.timestamp;
    uint256 public rewardPerShare;
    uint256 total;
    mapping(address => uint256) staked;

    constructor(Token token_, uint256 rate_) {
        token = token_;
        rate = rate_;
    }

    function stake(uint256 amount) external {
        uint256 until = block.timestamp < rewardsEnd ? block.timestamp : rewardsEnd;
        if (total > 0) rewardPerShare += ((until - updatedAt) * rate) / total;
        updatedAt = until;
        total += amount;
        staked[msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount));
    }

    function takeSurplus() external {
        require(msg.sender == owner);
        require(token.transfer(owner, token.balanceOf(address(this)) - total));
    }
}
